//! The S-box, as the paper's table and as a circuit.

use crate::Twine;
use lwc_simd::{Sbox, Wire};

impl Sbox for Twine {
    const TABLE: [u8; 16] = [12, 0, 15, 10, 2, 11, 9, 5, 8, 3, 13, 7, 1, 14, 6, 4];

    /// Seventeen gates.
    #[inline(always)]
    fn circuit<W: Wire>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
        let a = x0.and(x2);
        let b = x3.xor(a);
        let c = x0.xor(x1);
        let d = x2.xor(c);
        let e = b.or(d);
        let y2 = x1.xor(e);
        let y3 = d.xor(x1.and(a.xor(e)));
        let y0 = x1.and(c).xor(b.and(a.or(y3)));
        let y1 = b.xor(c).xor(y2.or(x2.and(b)));
        [y0, y1, y2, y3]
    }
}
