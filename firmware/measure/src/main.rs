//! Checks one variant's vector, and measures each call under several keys and blocks.
//!
//! It prints `cost CALL COUNT STACK` for each call, `ram KIND BYTES` for each kind of cipher,
//! `fault CAUSE CALL` for whatever is wrong, and last `done`.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod board;
mod calls;
mod cost;
#[cfg(target_arch = "avr")]
mod in_flash;
#[path = "../../link-check/src/no_panic.rs"]
mod no_panic;
mod report;

use calls::*;
use core::{array, hint::black_box};
use cost::Cost;
use lwc_modes::CtrLe;
use lwc_modes::cipher::{StreamCipher, StreamCipherSeek};
use report::{check, print};

/// Keys and blocks besides the vector's: all zeros, all ones, and the rest pseudo-random.
const TRIALS: u8 = 8;
const MODES: usize = 2 + cfg!(has_eax) as usize + cfg!(has_ocb) as usize;

/// The costs of the modes. Counter mode is checked against single blocks.
fn modes(cipher: &Stored, secret: &Block) -> [Cost; MODES] {
    let mut message: Message = [secret[0]; 64];
    let (counting, ()) = cost!(ctr(cipher, &mut message));
    for (index, piece) in message.chunks(secret.len()).enumerate() {
        let mut keystream = Block::from_fn(|i| if i == 0 { index as u8 } else { 0 });
        encrypt(cipher, &mut keystream);
        let right = piece.iter().zip(keystream).all(|(byte, pad)| byte ^ pad == secret[0]);
        check(right, "wrong result from", counting.name);
    }
    [
        counting,
        cost!(secret_counter(cipher, &mut (*secret, message))).0,
        #[cfg(has_eax)]
        cost!(eax(cipher, &mut (*secret, message))).0,
        #[cfg(has_ocb)]
        {
            let mut copy = message;
            let (sealing_and_opening, opened) = cost!(ocb(cipher, &mut copy));
            check(opened && copy == message, "wrong result from", sealing_and_opening.name);
            sealing_and_opening
        },
    ]
}

/// Makes every call, checks that they agree, and returns their costs and the ciphertext.
#[inline(never)]
fn trial(key: &Key, plaintext: &Block) -> ([Cost; 7], [Cost; MODES], Block) {
    // `memcpy` looks at alignment, so every trial's key lies at one address.
    let key = &black_box(*key);
    let (expanding, stored) = &cost!(set_up(key, &mut ()));
    let (copying, forwards) = &cost!(fly_set_up(key, &mut ()));
    let (winding, backwards) = &cost!(fly_decrypt_set_up(key, &mut ()));

    let (mut block, mut fly_block) = (*plaintext, *plaintext);
    let (encrypting, ()) = cost!(encrypt(stored, &mut block));
    let (fly_encrypting, ()) = cost!(fly_encrypt(forwards, &mut fly_block));
    let ciphertext = block;
    check(fly_block == ciphertext, "wrong result from", fly_encrypting.name);
    let (decrypting, ()) = cost!(decrypt(stored, &mut block));
    let (fly_decrypting, ()) = cost!(fly_decrypt(backwards, &mut fly_block));
    check(block == *plaintext, "wrong result from", decrypting.name);
    check(fly_block == *plaintext, "wrong result from", fly_decrypting.name);

    let costs =
        [*expanding, *copying, *winding, encrypting, fly_encrypting, decrypting, fly_decrypting];
    (costs, modes(stored, plaintext), ciphertext)
}

/// Undoes the end of a message from the middle of a block, in pieces, with keys made on the fly.
fn seek() {
    let mut message: Message = [0; 64];
    ctr(&set_up(&KEY.into(), &mut ()), &mut message);
    let mut stream = CtrLe::<Forwards>::from_nonce(&KEY.into(), &Default::default());
    let mut right = stream.try_seek(black_box(33u32)).is_ok();
    let (_, end) = message.split_at_mut(33);
    right &= end.chunks_mut(5).all(|piece| stream.try_apply_keystream(black_box(piece)).is_ok());
    right &= black_box(&mut stream).try_apply_keystream(&mut [0; 3]).is_ok();
    right &= stream.try_current_pos::<u32>().is_ok_and(|position| position == 67);
    check(right && end.iter().all(|&byte| byte == 0), "wrong result from", "seek");
}

fn run() {
    seek();
    #[cfg(target_arch = "avr")]
    check(in_flash::is_right(PLAINTEXT.into()), "wrong result from", "in_flash");
    let (mut costs, mut mode_costs, ciphertext) = trial(&KEY.into(), &PLAINTEXT.into());
    check(ciphertext == CIPHERTEXT, "wrong result from", "encrypt");

    let mut state = 1u32;
    for index in 0..TRIALS {
        let mut byte = |_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            if index < 2 { index * 0xff } else { (state >> 24) as u8 }
        };
        let (key, block) = (array::from_fn(&mut byte), array::from_fn(&mut byte));
        let (others, other_modes, _) = trial(&Key::from(key), &Block::from(block));
        for (cost, other) in
            costs.iter_mut().zip(others).chain(mode_costs.iter_mut().zip(other_modes))
        {
            check(other.count == cost.count, "secrets change the count of", cost.name);
            // A byte that happens to equal the paint hides from one trial, but not from all.
            cost.stack = cost.stack.max(other.stack);
        }
    }

    for cost in costs.iter().chain(&mode_costs) {
        print(&["cost", cost.name], &[cost.count, cost.stack]);
    }
    print(&["ram", "stored"], &[size_of::<Stored>() as u32]);
    print(&["ram", "fly"], &[size_of::<Forwards>().max(size_of::<Backwards>()) as u32]);
    print(&["done"], &[]);
}
