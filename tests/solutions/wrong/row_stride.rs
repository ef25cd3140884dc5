// Wrong: cells are numbered row * (N - 1) + column, so the end of a row meets the next one's start.
use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().map(|word| word.parse().unwrap_or(if word == "D" { 1 } else { -1 })).unwrap();
    let n: i32 = next();
    let mut apples: Vec<_> = (0..next()).map(|_| next() * (n - 1) + next()).collect();
    let mut turns: VecDeque<_> = (0..next()).map(|_| (next(), next())).collect();
    let (mut body, (mut down, mut right), mut t) = (vec![(1, 1)], (0, 1), 1);
    loop {
        let (row, column) = (body[0].0 + down, body[0].1 + right);
        if !(1..=n).contains(&row) || !(1..=n).contains(&column) || body.contains(&(row, column)) {
            break;
        }
        body.insert(0, (row, column));
        match apples.iter().position(|&apple| apple == row * (n - 1) + column) {
            Some(at) => drop(apples.remove(at)),
            None => drop(body.pop()),
        }
        if let Some((_, sign)) = turns.front().copied().filter(|&(time, _)| time == t) {
            (down, right) = (right * sign, -down * sign);
            turns.pop_front();
        }
        t += 1;
    }
    println!("{t}");
}
