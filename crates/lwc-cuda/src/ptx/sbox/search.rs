//! Finds a small circuit of `lop3` gates for an S-box, given its table.

use super::{CIRCUITS, Circuit, Gate, Output};

/// A function of a nibble. Bit `x` is its value at `x`.
type Signal = u16;

/// Zero and the four input bits, which every circuit starts from.
const INPUTS: [Signal; 5] = [0, 0xaaaa, 0xcccc, 0xf0f0, 0xff00];

impl Gate {
    /// The row of the gate's table that input `x` selects.
    fn row(self, signals: &[Signal], x: usize) -> u16 {
        self.operands.iter().fold(0, |row, &operand| row << 1 | signals[operand] >> x & 1)
    }

    fn signal(self, signals: &[Signal]) -> Signal {
        (0..16).map(|x| Signal::from(self.table >> self.row(signals, x) & 1) << x).sum()
    }

    /// A gate that gives `target`, if there is one.
    fn giving(target: Signal, signals: &[Signal]) -> Option<Self> {
        triples(signals.len()).find_map(|operands| {
            let gate = Self { operands, table: 0 };
            let ones = (0..16).filter(|x| target >> x & 1 == 1);
            let table = ones.fold(0, |table, x| table | 1 << gate.row(signals, x));
            Some(Self { table, ..gate }).filter(|gate| gate.signal(signals) == target)
        })
    }
}

/// The ways to choose three signals other than zero.
fn triples(signals: usize) -> impl Iterator<Item = [usize; 3]> {
    (1..signals).flat_map(|a| (1..a).flat_map(move |b| (1..b).map(move |c| [a, b, c])))
}

fn output(target: Signal, signals: &[Signal]) -> Option<Output> {
    let mut pairs = (0..signals.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    pairs.find_map(|[a, b]| match signals[a] ^ signals[b] ^ target {
        rest @ (0 | Signal::MAX) => Some(Output { operands: [a, b], inverted: rest != 0 }),
        _ => None,
    })
}

/// The gates after which `target` is an [`output`].
fn finishers(target: Signal, signals: &[Signal]) -> impl Iterator<Item = Gate> {
    signals.iter().filter_map(move |partner| Gate::giving(target ^ partner, signals))
}

/// Adds one gate at a time: the one that completes most outputs, and then brings most in reach.
fn search(table: &[u8; 16]) -> (Vec<Gate>, [Output; 4]) {
    let targets: [Signal; 4] =
        [0, 1, 2, 3].map(|bit| (0..16).map(|x| Signal::from(table[x] >> bit & 1) << x).sum());
    let (mut signals, mut gates) = (INPUTS.to_vec(), Vec::new());
    loop {
        if let [Some(a), Some(b), Some(c), Some(d)] = targets.map(|t| output(t, &signals)) {
            return (gates, [a, b, c, d]);
        }
        let missing = || targets.into_iter().filter(|&t| output(t, &signals).is_none());
        let mut candidates: Vec<Gate> = missing().flat_map(|t| finishers(t, &signals)).collect();
        if candidates.is_empty() {
            let tables = |operands| (0..128).map(move |table| Gate { operands, table });
            candidates = triples(signals.len()).flat_map(tables).collect();
        }
        let progress = |gate: &Gate| {
            let signals = [&signals[..], &[gate.signal(&signals)]].concat();
            let complete = missing().filter(|&t| output(t, &signals).is_some()).count();
            (complete, missing().filter(|&t| finishers(t, &signals).next().is_some()).count())
        };
        let best = candidates.into_iter().max_by_key(progress).expect("four inputs make a gate");
        signals.push(best.signal(&signals));
        gates.push(best);
    }
}

/// For a new S-box, list any circuit with its table. This then fails, and prints the right one.
#[test]
fn each_circuit_is_the_one_that_the_search_finds() {
    for (table, kept) in &CIRCUITS {
        let (gates, outputs) = search(table);
        assert_eq!(*kept, Circuit { gates: &gates, outputs });
    }
}
