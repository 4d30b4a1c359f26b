//! `Ids` beside the `fpe` crate's FF1, on the same cipher.

use crate::race::{Buffer, Work, race};
use crate::{MICROS, head, row};
use fpe::ff1::{BinaryNumeralString, FF1};
use lwc_modes::Ids;
use lwc_speck::Speck128_128;
use std::hint::black_box;

const VALUES: usize = 4096;

pub fn beside_fpe() {
    println!("Nanoseconds a value. `fpe` runs FF1 once, on the next whole number of bytes.\n");
    head(&["`fpe`", "`encrypt`", "`encrypt_all`, each of 4096"]);
    let ranges = [
        ("10^6", 1_000_000),
        ("2^32", 1 << 32),
        ("10^10", 10_000_000_000),
        ("2^64", 1 << 64),
        ("10^30", 10u128.pow(30)),
    ];
    for (name, n) in ranges {
        let ids = Ids::<Speck128_128>::new(&[1; 16].into(), n, b"invoices").expect("a large range");
        let ff1 = FF1::<Speck128_128>::new(&[1; 16], 2).expect("radix 2");
        let bytes = (n - 1).ilog2() as usize / 8 + 1;
        let (rows, mut values) = (|| 0..VALUES as u128, vec![0; VALUES]);
        let works: &mut [Work<'_>] = &mut [
            Box::new(|_| {
                for value in rows() {
                    let digits = BinaryNumeralString::from_bytes_le(&value.to_le_bytes()[..bytes]);
                    black_box(ff1.encrypt(b"invoices", &digits)).expect("long enough");
                }
            }),
            Box::new(|_| {
                rows().for_each(|value| _ = black_box(ids.encrypt(value)).expect("in range"))
            }),
            Box::new(|_| {
                values.iter_mut().zip(rows()).for_each(|(value, row)| *value = row);
                ids.encrypt_all(black_box(&mut values)).expect("in range");
            }),
        ];
        // The size of the buffer only tells the timer that one call is long enough.
        let times = race(Buffer::new(1 << 16).first(1 << 16), MICROS, works);
        row(name, times.iter().map(|time| time / VALUES as f64), 0);
    }
}
