//! Prints the lines that the table reads.

use crate::board;

pub fn print(words: &[&str], numbers: &[u32]) {
    fn decimal(number: u32) {
        if number >= 10 {
            decimal(number / 10);
        }
        board::put(b'0' + (number % 10) as u8);
    }
    for word in words {
        word.bytes().for_each(board::put);
        board::put(b' ');
    }
    for &number in numbers {
        decimal(number);
        board::put(b' ');
    }
    board::put(b'\n');
}

pub fn check(holds: bool, cause: &str, call: &str) {
    if !holds {
        print(&["fault", cause, call], &[]);
    }
}
