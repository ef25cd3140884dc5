//! The grammars that can be parsed, and the table that maps each grammar's kinds of node to roles. `Tree` looks up
//! every node's role as it parses, so that its callers can ask for a loop or a call without knowing the language.

/// A tree-sitter grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Python,
    JavaScript,
    Java,
    /// The C++ grammar, which is used for C too.
    C,
}

impl Grammar {
    /// Picks the grammar by the extension of the file `name`. Returns `None` for any other language.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(match name.rsplit('.').next()? {
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "java" => Self::Java,
            "c" | "cpp" | "cc" | "cxx" | "c++" | "h" => Self::C,
            _ => return None,
        })
    }

    /// Whether variables are declared with a type.
    pub fn has_types(self) -> bool {
        matches!(self, Self::Java | Self::C)
    }

    pub(super) fn language(self) -> tree_sitter::Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::C => tree_sitter_cpp::LANGUAGE,
        }
        .into()
    }
}

/// What a node is, in terms that are the same for every grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An identifier that is not a `Member`.
    Name,
    /// The name after a dot.
    Member,
    Number,
    /// A string or character literal.
    Text,
    Boolean,
    Binary,
    Unary,
    /// An assignment, including `a += b` and `a++`.
    Assignment,
    /// A call, or an expression with `new`.
    Call,
    /// A member access, `a.b`.
    Access,
    /// An indexing expression, `a[b]`.
    Index,
    /// Values with commas between them: a list, a tuple, an initialiser, the arguments of a call.
    Sequence,
    Parentheses,
    /// An `if`, an `elif` or a conditional expression.
    Choice,
    Loop,
    /// `break`, `continue` or `return`.
    Jump,
    Declaration,
    /// A list of statements: a body, a `case` of a `switch`, or a whole Python or JavaScript file.
    Block,
    Function,
    Class,
    Comment,
    Other,
}

impl Role {
    /// Returns the role of a node of `kind`. `parent` is its parent's kind, and `field` is the field that holds it.
    pub(super) fn of(grammar: Grammar, kind: &str, parent: &str, field: &str) -> Self {
        match kind {
            "identifier" if ["attribute", "field"].contains(&field) => Self::Member,
            "identifier" if (parent, field) == ("method_invocation", "name") => Self::Member,
            "identifier" => Self::Name,
            "property_identifier" | "field_identifier" => Self::Member,
            "integer"
            | "float"
            | "number"
            | "number_literal"
            | "decimal_integer_literal"
            | "hex_integer_literal" => Self::Number,
            "string" | "template_string" | "string_literal" | "char_literal"
            | "character_literal" => Self::Text,
            "true" | "false" => Self::Boolean,
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator" => Self::Binary,
            "unary_expression" | "unary_operator" | "not_operator" => Self::Unary,
            "assignment"
            | "augmented_assignment"
            | "assignment_expression"
            | "augmented_assignment_expression"
            | "update_expression" => Self::Assignment,
            "call"
            | "call_expression"
            | "method_invocation"
            | "object_creation_expression"
            | "new_expression" => Self::Call,
            "attribute" | "member_expression" | "field_access" | "field_expression" => Self::Access,
            "subscript" | "subscript_expression" | "array_access" => Self::Index,
            "argument_list"
            | "arguments"
            | "list"
            | "tuple"
            | "array"
            | "array_initializer"
            | "initializer_list"
            | "expression_list"
            | "pattern_list"
            | "tuple_pattern"
            | "array_pattern"
            | "structured_binding_declarator" => Self::Sequence,
            "parenthesized_expression" | "condition_clause" => Self::Parentheses,
            "if_statement" | "elif_clause" | "conditional_expression" | "ternary_expression" => {
                Self::Choice
            }
            "while_statement"
            | "do_statement"
            | "for_statement"
            | "for_in_statement"
            | "enhanced_for_statement"
            | "for_range_loop" => Self::Loop,
            "break_statement" | "continue_statement" | "return_statement" => Self::Jump,
            "declaration"
            | "field_declaration"
            | "local_variable_declaration"
            | "lexical_declaration"
            | "variable_declaration" => Self::Declaration,
            "module"
            | "block"
            | "statement_block"
            | "compound_statement"
            | "constructor_body"
            | "case_statement"
            | "switch_case"
            | "switch_default"
            | "switch_block_statement_group" => Self::Block,
            "program" if grammar == Grammar::JavaScript => Self::Block,
            "function_definition"
            | "function_declaration"
            | "function_expression"
            | "arrow_function"
            | "method_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "lambda"
            | "lambda_expression" => Self::Function,
            "class_definition"
            | "class_declaration"
            | "class_specifier"
            | "struct_specifier"
            | "interface_declaration"
            | "enum_declaration"
            | "record_declaration" => Self::Class,
            "comment" | "line_comment" | "block_comment" => Self::Comment,
            _ => Self::Other,
        }
    }
}
