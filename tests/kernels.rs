//! Which kernels run, and that they serve any mode and any family.

mod common;

use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf, KeyInit, consts};
use common::{WIDEST_BATCH, on_each_backend};
use lwc_simd::family::{NibbleFamily, slide, slide_back};
use lwc_simd::mode::{Driver, Layout, Mode};
use lwc_simd::{AddWord, Backend, BatchDecrypt, BatchEncrypt, Be, Cipher, Nibble, Nibblewise};
use lwc_simd::{Row, Sbox, Scalar, Variant, Wire, Word};
use lwc_speck::{Speck64_128, Speck96_96};
use lwc_twine::{Twine, Twine128};
use std::{cell::Cell, sync::Mutex};

fn keyed<C: KeyInit>() -> C {
    C::new(&Array::from_fn(|i| (37 * i + 11) as u8))
}

fn message(len: usize) -> Vec<u8> {
    (0..len as u32).map(|i| (i.wrapping_mul(0x9e37_79b9) >> 24) as u8).collect()
}

/// Writes down each batch: how many groups it has, after an `i` if they are in integers.
#[derive(Clone, Copy)]
struct Log<'a>(&'a Mutex<String>);

impl<T: Scalar> Mode<T> for Log<'_> {
    fn after(self, _: usize) -> Self {
        self
    }

    fn run<L: Layout<T>>(self, layout: L, driver: impl Driver<L::Words>) {
        let (filled, prefix) = (Cell::new(0), if L::BLOCKS == 1 { "i" } else { "" });
        driver.each_group(
            |input| {
                filled.set(filled.get() + 1);
                (layout.read(input), ())
            },
            |_, (), _| match filled.take() {
                0 => {}
                groups => *self.0.lock().unwrap() += &format!("{prefix}{groups}"),
            },
        );
    }
}

/// The batches that `C` makes of each number of blocks, with spaces between the numbers.
fn batches<C: BatchEncrypt + KeyInit>(counts: impl IntoIterator<Item = usize>) -> String {
    let log = Mutex::new(String::new());
    for blocks in counts {
        let data = &mut vec![0; blocks * C::block_size()][..];
        keyed::<C>().encrypt_with_mode(Log(&log), data.into());
        log.lock().unwrap().push(' ');
    }
    log.into_inner().unwrap().trim_end().into()
}

/// Every kernel gives the same bytes, so no other test would miss one.
#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the crossovers are those of x86-64")]
fn each_length_runs_on_the_kernel_that_suits_it() {
    on_each_backend(|backend| {
        let pair = match backend {
            Backend::Portable => {
                assert_eq!(batches::<Speck64_128>(1..=7), "i1 i2 i3 i4 i4i1 i4i2 i7");
                assert_eq!(batches::<Twine128>([2, 6, 64, 66, 70]), "i2 i6 i64 i64i2 i64i6");
                return;
            }
            Backend::Ssse3 => 4,
            Backend::Avx2 => 8,
            _ => 16,
        };
        // Lengths that just fill some pairs of registers, and lengths that just do not.
        let edges =
            |most: usize| (1..=most).flat_map(move |pairs| [pairs * pair, pairs * pair + 3]);
        let (speck, widest) = match backend {
            Backend::Avx512 => ("1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 81", 8),
            _ => ("1 2 2 3 3 4 4 5 5 6 6 61 61 62 62 63", 6),
        };
        assert_eq!(batches::<Speck64_128>(edges(8)), speck, "{backend}");
        assert_eq!(batches::<Speck64_128>([1, 2, 3]), "i1 i2 1", "{backend}");
        assert_eq!(batches::<Speck64_128>([widest * pair + 1]), format!("{widest}i1"), "{backend}");
        assert_eq!(batches::<Speck96_96>([1, 2]), "i1 1", "{backend}");
        // Only the sliced kernel takes more than four pairs of Simon, or more than two of TWINE.
        let simon = batches::<lwc_simon::Simon64_128>([4, 5, 8, 12, 13].map(|pairs| pairs * pair));
        assert_eq!(simon, "4 5 8 84 85", "{backend}");
        assert_eq!(batches::<Twine128>(edges(4)), "1 2 2 3 3 4 4 41", "{backend}");
    });
}

/// Expanded round keys would stay on the stack, side by side.
#[test]
#[cfg(target_feature = "sse2")]
fn a_short_stream_on_the_fly_expands_no_keys() {
    use cipher::StreamCipher;
    use std::io::{Write, stderr};

    // A build of the whole workspace has the command's `zeroize`. CI runs this without, on 32-bit x86.
    if lwc_simd::internal::WIPES {
        return writeln!(stderr().lock(), "skipped: this build wipes any expanded keys").unwrap();
    }
    let stored = keyed::<Speck64_128>();
    let keys = Vec::from_iter(stored.round_keys()[20..].iter().flat_map(|key| key.to_ne_bytes()));
    let expands = |len: usize| {
        let (cipher, mut data) = (keyed::<lwc_simd::OnTheFly<Speck64_128>>(), vec![0; len]);
        let mut stream = lwc_modes::CtrLe::from_cipher(cipher, &Default::default());
        let stack = common::stack::left_by(&mut || stream.apply_keystream(&mut data));
        stack.windows(keys.len()).any(|window| window == keys)
    };
    on_each_backend(|backend| {
        let fused = match backend {
            Backend::Portable => 8,
            Backend::Ssse3 => 128,
            Backend::Avx2 => 256,
            _ if cfg!(target_arch = "x86") => 512,
            _ => 1024,
        };
        assert_eq!([8, fused, fused + 1].map(expands), [false, false, true], "{backend}");
    });
}

/// XORs each block's number into its word `x` before the cipher, and adds it to `y` after.
#[derive(Clone, Copy)]
struct Numbered(u64);

impl<T: Scalar> Mode<T> for Numbered {
    fn after(self, blocks: usize) -> Self {
        Self(self.0 + blocks as u64)
    }

    fn run<L: Layout<T>>(mut self, layout: L, driver: impl Driver<L::Words>) {
        driver.each_group(
            |input| {
                let numbers = layout.splat(T::from_u64(self.0)).add(layout.block_numbers());
                self.0 += L::BLOCKS as u64;
                let [x, y] = layout.read(input);
                ([x.xor(numbers), y], numbers)
            },
            |[x, y], numbers, mut data: InOutBuf<'_, '_, u8>| {
                layout.write([x, y.add(numbers)], data.get_out());
            },
        );
    }
}

fn serves_a_new_mode<C: BatchDecrypt + KeyInit>() {
    let (cipher, size) = (keyed::<C>(), C::block_size());
    let input = message((2 * WIDEST_BATCH / size + 3) * size);
    for decrypt in [false, true] {
        let mut expected = input.clone();
        for (number, block) in Array::slice_as_chunks_mut(&mut expected).0.iter_mut().enumerate() {
            let (number, [x, y]) = (C::Word::from_u64(number as u64), C::ORDER.read_block(block));
            C::ORDER.write_block([number.xor(x), y], block);
            if decrypt {
                cipher.decrypt_block(block)
            } else {
                cipher.encrypt_block(block)
            }
            let [x, y] = C::ORDER.read_block(block);
            C::ORDER.write_block([x, number.add(y)], block);
        }
        on_each_backend(|backend| {
            for len in (0..=input.len()).step_by(size) {
                let mut output = vec![0; len];
                let data = InOutBuf::new(&input[..len], &mut output).unwrap();
                match decrypt {
                    true => cipher.decrypt_with_mode(Numbered(0), data),
                    false => cipher.encrypt_with_mode(Numbered(0), data),
                }
                assert!(
                    output == expected[..len],
                    "{len} bytes of {size}-byte blocks on {backend}"
                );
            }
        });
    }
}

#[test]
fn a_new_mode_runs_on_every_kind_of_kernel() {
    serves_a_new_mode::<lwc_speck::be::Speck32_64>();
    serves_a_new_mode::<lwc_speck::Speck48_72>();
    serves_a_new_mode::<lwc_simon::Simon96_96>();
    serves_a_new_mode::<lwc_simon::be::Simon128_128>();
    serves_a_new_mode::<Twine128>();
}

/// A nibble family that shares only its S-box with TWINE. With `EVEN` it substitutes the even row as
/// it arrives, as TWINE does, and without it substitutes other rows too.
enum Other<const EVEN: bool> {}

impl<const EVEN: bool> Sbox for Other<EVEN> {
    const TABLE: [u8; 16] = Twine::TABLE;

    fn circuit<W: Wire>(bits: [W; 4]) -> [W; 4] {
        Twine::circuit(bits)
    }
}

impl<const EVEN: bool> NibbleFamily for Other<EVEN> {
    fn round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2] {
        let [even, odd] = Self::last_round(block, key);
        [odd.permute::<0x1234_5670>(), even.xor(odd)]
    }

    fn inverse_round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2] {
        let [even, odd] = Self::last_round(block, key);
        let earlier = even.permute::<0x7012_3456>();
        [odd.xor(earlier), earlier]
    }

    fn last_round<R: Row<Self>>([even, odd]: [R; 2], key: R::Key) -> [R; 2] {
        let input = if EVEN { even } else { even.permute::<0x3210_7654>() };
        [even, odd.xor(input.substitute(key).permute::<0x7654_3210>())]
    }

    fn round_key<N: Nibble>(window: &[N]) -> [N; 8] {
        std::array::from_fn(|j| window[2 * j])
    }

    fn next_key<N: Nibble>(window: &mut [N], [constant, _]: [N; 2]) {
        slide(window, [window[0].xor(constant)]);
    }

    fn previous_key<N: Nibble>(window: &mut [N], [constant, _]: [N; 2]) {
        slide_back(window, [window[15].xor(constant)]);
    }

    fn round_constant(round: usize) -> [u8; 2] {
        [round as u8 % 16, 0]
    }
}

impl<const EVEN: bool> Variant for Other<EVEN> {
    const NAME: &'static str = "Other";
    type Engine = Nibblewise<Self>;
    type Word = u32;
    type KeySize = consts::U8;
    type Rounds = consts::U11;
}

#[test]
fn another_nibble_family_is_right_on_long_messages() {
    fn check<const EVEN: bool>() {
        let (cipher, data) = (keyed::<Cipher<Other<EVEN>, Be>>(), message(WIDEST_BATCH + 8 * 70));
        let plain = Array::slice_as_chunks(&data).0;
        let mut expected = plain.to_vec();
        expected.iter_mut().for_each(|block| cipher.encrypt_block(block));
        on_each_backend(|backend| {
            let mut blocks = plain.to_vec();
            cipher.encrypt_blocks(&mut blocks);
            assert!(blocks == expected, "{backend}");
            cipher.decrypt_blocks(&mut blocks);
            assert!(blocks == plain, "{backend}");
        });
    }
    check::<true>();
    check::<false>();
}
