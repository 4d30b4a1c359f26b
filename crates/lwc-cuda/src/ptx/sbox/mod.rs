//! S-boxes as circuits of `lop3` gates.
//!
//! Finding a small circuit takes seconds, so the results are kept here, and a test runs the search.

#[cfg(test)]
mod search;

use super::code::{Code, Value};
use lwc_simd::Sbox;
use lwc_twine::Twine;

/// A `lop3` of three earlier signals. Signal 0 is zero, 1 to 4 are the input bits from the lowest up,
/// and each gate makes the next.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Gate {
    operands: [usize; 3],
    table: u8,
}

/// An output bit: the XOR of two signals and a constant.
///
/// A Feistel round XORs each output into a third value, and the assembler makes it all one `lop3`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Output {
    operands: [usize; 2],
    inverted: bool,
}

/// An S-box on bit slices.
#[derive(Debug, PartialEq)]
pub struct Circuit<'a> {
    gates: &'a [Gate],
    outputs: [Output; 4],
}

/// Each S-box's table and circuit.
static CIRCUITS: [([u8; 16], Circuit<'static>); 1] = [(
    Twine::TABLE,
    Circuit {
        gates: &[
            Gate { operands: [4, 3, 2], table: 124 },
            Gate { operands: [4, 2, 1], table: 92 },
            Gate { operands: [4, 3, 1], table: 98 },
            Gate { operands: [7, 6, 5], table: 61 },
            Gate { operands: [4, 2, 1], table: 78 },
            Gate { operands: [9, 8, 6], table: 56 },
            Gate { operands: [3, 2, 1], table: 173 },
        ],
        outputs: [
            Output { operands: [9, 7], inverted: false },
            Output { operands: [6, 5], inverted: false },
            Output { operands: [11, 10], inverted: false },
            Output { operands: [8, 1], inverted: false },
        ],
    },
)];

impl Circuit<'_> {
    pub fn of(table: &[u8; 16]) -> &'static Circuit<'static> {
        let found = CIRCUITS.iter().find(|(known, _)| known == table);
        &found.expect("every S-box is in `CIRCUITS`").1
    }

    /// Substitutes four slices, least significant first.
    pub fn emit(&self, code: &mut Code, nibble: &[Value]) -> [Value; 4] {
        let mut values = [&[Value::ZERO], nibble].concat();
        for gate in self.gates {
            values.push(code.lop3(gate.table, gate.operands.map(|operand| values[operand])));
        }
        self.outputs.map(|Output { operands, inverted }| {
            let sum = code.op("xor.b32", &operands.map(|operand| values[operand]));
            if inverted { code.op("not.b32", &[sum]) } else { sum }
        })
    }
}
