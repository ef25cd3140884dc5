/* Included before a sanitized program. It turns on the checks of whichever C++ library is in use,
 * such as that a queue is not empty when its front is read. */
#define _GLIBCXX_ASSERTIONS 1

/* libc++ has changed the macro for its checks twice. The headers that it has show which macro it knows.
 * Of its hardening modes, only the debug mode prints what went wrong. */
#if __has_include(<__assertion_handler>)
#undef _LIBCPP_HARDENING_MODE
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_DEBUG
#elif __has_include(<__assert>)
#define _LIBCPP_ENABLE_ASSERTIONS 1
#elif __has_include(<__debug>)
#define _LIBCPP_DEBUG 0
#endif
