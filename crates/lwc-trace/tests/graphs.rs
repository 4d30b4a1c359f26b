//! The graphs compute what the cipher crates do.

use lwc_trace::{Graph, Integers, Spec, variants};

#[test]
fn graphs_encrypt_and_decrypt_as_the_ciphers_do() {
    assert_eq!(variants().len(), 25);
    for spec in variants() {
        let (graphs, mut machine) = (&spec.graphs, Integers { bits: spec.cell_bits });
        let bytes: Vec<u8> = (1..=48u8).map(|i| i.wrapping_mul(167)).collect();
        let (key, plaintext) = (&bytes[..spec.key_size], &bytes[32..32 + spec.block_size]);
        let mut ciphertext = plaintext.to_vec();
        spec.encrypt(key, &mut ciphertext);

        let (mut window, mut round_keys) = (machine.cells(key), Vec::new());
        for round in 0..spec.rounds {
            round_keys.push(graphs.round_key.run(&mut machine, &[&window]));
            let constant = machine.cells(&spec.round_constant(round));
            let next = graphs.next_key.run(&mut machine, &[&window, &constant]);
            assert_eq!(
                graphs.previous_key.run(&mut machine, &[&next, &constant]),
                window,
                "{spec}"
            );
            window = next;
        }
        let mut run = |round: &Graph, last: &Graph, keys: &[Vec<u64>], block: &[u8]| {
            let mut block = machine.cells(block);
            for (i, key) in keys.iter().enumerate() {
                let graph = if i + 1 == keys.len() { last } else { round };
                block = graph.run(&mut machine, &[&block, key]);
            }
            machine.bytes(&block)
        };
        let encrypted = run(&graphs.round, &graphs.last_round, &round_keys, plaintext);
        assert_eq!(encrypted, ciphertext, "{spec}");
        round_keys.reverse();
        let (round, last) = (&graphs.inverse_round, &graphs.last_inverse_round);
        assert_eq!(run(round, last, &round_keys, &ciphertext), plaintext, "{spec}");
    }
}

#[test]
fn names_are_read_in_any_spelling() {
    for spec in variants() {
        for name in [spec.name.to_owned(), spec.to_string(), spec.to_string().to_uppercase()] {
            assert_eq!(Spec::find(&name), Ok(spec));
        }
    }
    assert_eq!(Spec::find("TWINE-80"), Spec::of::<lwc_ciphers::twine::variant::Twine80>());
    let message = Spec::find("speck64").unwrap_err().to_string();
    assert!(message.contains("`speck64`") && message.ends_with("Twine80, Twine128"), "{message}");
}
