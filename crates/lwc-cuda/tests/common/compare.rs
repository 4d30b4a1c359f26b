//! Compares every kernel of a cipher with the CPU, through the public calls.
//!
//! The module that includes this one supplies the device: a real one, or the interpreter. The CPU's
//! side uses one-block calls only, which spares the build the SIMD kernels.

use super::{Gpu, View, on_device};
use lwc_cuda::{Algorithm, Endian, GpuCipher};
use lwc_modes::cipher::{InnerIvInit, KeyInit, StreamCipherSeek};
use lwc_modes::{Ctr, flavor};

/// A call on the GPU, for data on the host or on the device.
enum Call<'a> {
    Encrypt,
    Decrypt,
    /// A counter mode, its IV and a position.
    Keystream(Mode, &'a [u8], usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Be,
    Le,
    HalfLe,
}

/// Encrypts blocks under a key, on the CPU.
type Oracle<'a> = &'a dyn Fn(&[u8], &mut [u8]);

/// Makes a call under a key: on the host, or on the device at some offset from an aligned address.
type Caller<'a> = &'a dyn Fn(&mut Gpu, &[u8], &Call<'_>, &mut [u8], Option<usize>);

/// Panics unless all the kernels of `C` agree with the CPU on each of these numbers of blocks.
pub fn compare_with_cpu<C: GpuCipher + KeyInit>(gpu: &mut Gpu, counts: &[usize]) {
    let oracle = |key: &[u8], blocks: &mut [u8]| {
        let cipher = C::new_from_slice(key).unwrap();
        for block in blocks.chunks_mut(size_of::<lwc_modes::cipher::Block<C>>()) {
            cipher.encrypt_block(block.try_into().unwrap());
        }
    };
    let caller = |gpu: &mut Gpu, key: &[u8], call: &Call<'_>, bytes: &mut [u8], offset| {
        let cipher = C::new_from_slice(key).unwrap();
        macro_rules! make_call {
            ($gpu:ident, $data:ident) => {
                match *call {
                    Call::Encrypt => $gpu.encrypt(&cipher, $data),
                    Call::Decrypt => $gpu.decrypt(&cipher, $data),
                    Call::Keystream(Mode::Be, iv, at) => {
                        $gpu.apply_keystream(&mut stream::<_, flavor::Be>(&cipher, iv, at), $data)
                    }
                    Call::Keystream(Mode::Le, iv, at) => {
                        $gpu.apply_keystream(&mut stream::<_, flavor::Le>(&cipher, iv, at), $data)
                    }
                    Call::Keystream(Mode::HalfLe, iv, at) => $gpu
                        .apply_keystream(&mut stream::<_, flavor::HalfLe>(&cipher, iv, at), $data),
                }
                .unwrap()
            };
        }
        match offset {
            None => make_call!(gpu, bytes),
            Some(offset) => fenced(gpu, bytes, offset, &mut |gpu, view| make_call!(gpu, view)),
        }
    };
    let algorithm = Algorithm::of::<C>().unwrap();
    for &count in counts {
        one_key(gpu, algorithm, count, &oracle, &caller);
        own_keys(gpu, algorithm, count, &oracle);
    }
}

fn stream<C: GpuCipher, F: flavor::Flavor>(cipher: C, iv: &[u8], position: usize) -> Ctr<C, F> {
    let mut stream = Ctr::inner_iv_slice_init(cipher, iv).unwrap().without_data_limit();
    stream.seek(position);
    stream
}

fn noise(len: usize, seed: usize) -> Vec<u8> {
    let mut state = seed as u64;
    let next = |_| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (state >> 56) as u8
    };
    (0..len).map(next).collect()
}

/// Lends `work` a copy of `bytes` on the device, `offset` past an aligned address, and checks that
/// nothing round it changes.
fn fenced(
    gpu: &mut Gpu,
    bytes: &mut [u8],
    offset: usize,
    work: &mut dyn FnMut(&mut Gpu, &mut View<'_>),
) {
    let fence = |bytes: &[u8]| [&vec![0x5a; 64 + offset], bytes, &[0x5a; 256]].concat();
    let (mut all, range) = (fence(bytes), 64 + offset..64 + offset + bytes.len());
    on_device(gpu, &mut all, range.clone(), work);
    bytes.copy_from_slice(&all[range]);
    assert!(all == fence(bytes), "a write outside the data");
}

/// Adds one to the little-endian number whose bytes these are.
fn increment<'a>(bytes: impl Iterator<Item = &'a mut u8>) {
    for byte in bytes {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

fn one_key(
    gpu: &mut Gpu,
    algorithm: Algorithm,
    count: usize,
    oracle: Oracle<'_>,
    caller: Caller<'_>,
) {
    let size = algorithm.block_size();
    let (key, plaintext) = (noise(algorithm.key_size(), count), noise(count * size, count + 1));
    let mut check = |call: Call<'_>, name: &str, input: &[u8], expected: &[u8], offset: usize| {
        for place in [None, Some(offset)] {
            let mut data = input.to_vec();
            caller(gpu, &key, &call, &mut data, place);
            assert!(data == expected, "{algorithm}: {name}, {count} blocks, at {place:?}");
        }
    };
    let mut ciphertext = plaintext.clone();
    oracle(&key, &mut ciphertext);
    check(Call::Encrypt, "encrypt", &plaintext, &ciphertext, 0);
    check(Call::Decrypt, "decrypt", &ciphertext, &plaintext, count % 16);

    for (mode, position, offset) in
        [(Mode::Be, 0, 0), (Mode::Le, size + 1, size + 1), (Mode::HalfLe, 3, 3)]
    {
        // Every counter wraps within 40 blocks. A half counter has only so many.
        let mut iv = vec![0xff; size];
        iv[if mode == Mode::Be { size - 1 } else { 0 }] -= (count % 40) as u8;
        let period = if mode == Mode::HalfLe && size < 8 { size << (4 * size) } else { usize::MAX };
        let len = plaintext.len().saturating_sub(count % size).min(period - position);

        let (mut counter, mut keystream) = (iv.clone(), Vec::new());
        while keystream.len() < position + len {
            keystream.extend(&counter);
            match mode {
                Mode::Be => increment(counter.iter_mut().rev()),
                Mode::Le => increment(counter.iter_mut()),
                Mode::HalfLe => increment(counter[..size / 2].iter_mut()),
            }
        }
        oracle(&key, &mut keystream);
        let masked: Vec<u8> =
            plaintext[..len].iter().zip(&keystream[position..]).map(|(a, b)| a ^ b).collect();
        let call = Call::Keystream(mode, &iv, position);
        check(call, &format!("Ctr{mode:?}"), &plaintext[..len], &masked, offset);
    }
}

fn own_keys(gpu: &mut Gpu, algorithm: Algorithm, count: usize, oracle: Oracle<'_>) {
    let (size, key_size) = (algorithm.block_size(), algorithm.key_size());
    let (mut keys, plaintext) = (noise(count * key_size, count), noise(count * size, count + 1));
    let mut expected = plaintext.clone();
    keys.chunks(key_size)
        .zip(expected.chunks_mut(size))
        .for_each(|(key, block)| oracle(key, block));

    let mut data = plaintext.clone();
    gpu.encrypt_each(algorithm, &keys, &mut data).unwrap();
    assert!(data == expected, "{algorithm}: encrypt_each, {count} blocks on the host");
    let mut data = plaintext;
    fenced(gpu, &mut keys, 0, &mut |gpu, keys| {
        fenced(gpu, &mut data, 0, &mut |gpu, data| {
            gpu.encrypt_each(algorithm, keys, data).unwrap()
        });
    });
    assert!(data == expected, "{algorithm}: encrypt_each, {count} blocks on the device");

    // The range wraps round the whole key, and the planted key is the first that lies beyond it.
    let big = algorithm.order() == Endian::Big;
    let mut first = vec![0xff; key_size];
    first[if big { key_size - 1 } else { 0 }] = 0xf0;
    let mut planted = first.clone();
    for _ in 0..count {
        if big { increment(planted.iter_mut().rev()) } else { increment(planted.iter_mut()) }
    }
    let plaintexts = noise(2 * size, count);
    let mut ciphertexts = plaintexts.clone();
    oracle(&planted, &mut ciphertexts);
    let pairs: Vec<_> = plaintexts.chunks(size).zip(ciphertexts.chunks(size)).collect();
    let mut search = |count: usize| gpu.search(algorithm, &first, count as u64, &pairs).unwrap();
    assert_eq!([search(count), search(count + 1)], [None, Some(planted)], "{algorithm}: search");
}
