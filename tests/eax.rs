//! EAX, one packet at a time and in batches, against the plain model on each back end.

mod common;

use cipher::consts::{U1, U4, U5, U8, U12, U16, U21};
use cipher::{
    Array, BlockCipherDecrypt, InOutBuf,
    array::ArraySize,
    typenum::{NonZero, Unsigned},
};
use common::{WIDEST_BATCH, bytes, for_all, on_each_backend, reference::Model};
use lwc_modes::aead::{self, Aead, AeadInOut, Buffer, KeyInit, Payload};
use lwc_modes::{BatchKeys, Eax, Packet, PacketError, TagSize};
use lwc_simeck::Simeck64_128;
use lwc_simon::be::Simon128_256;
use lwc_speck::{Backend, OnTheFly, Speck64_96, Speck64_128, Speck128_128};
use lwc_twine::{Twine80, Twine128};
use proptest::prelude::*;

/// The model's family, block size and byte order.
type Shape = (&'static str, usize, bool);

/// Everything that goes into one packet. The key and the nonce are long enough for any cipher.
#[derive(Clone, Debug)]
struct Job {
    key: Vec<u8>,
    nonce: Vec<u8>,
    header: Vec<u8>,
    message: Vec<u8>,
}

impl Job {
    fn strategy(len: impl Strategy<Value = usize>) -> impl Strategy<Value = Self> {
        let (header, message) = ((0..35usize).prop_flat_map(bytes), len.prop_flat_map(bytes));
        let parts = (bytes(32), bytes(32), header, message).no_shrink();
        parts.prop_map(|(key, nonce, header, message)| Self { key, nonce, header, message })
    }

    fn key<A: KeyInit>(&self) -> &aead::Key<A> {
        self.key[..A::KeySize::USIZE].try_into().unwrap()
    }

    fn nonce<A: Aead>(&self) -> &aead::Nonce<A> {
        self.nonce[..A::NonceSize::USIZE].try_into().unwrap()
    }

    fn expected<A: Aead + KeyInit>(&self, (family, block, big_endian): Shape) -> Vec<u8> {
        let model = Model::new(family, block, big_endian, self.key::<A>());
        let mut sealed = model.eax(self.nonce::<A>(), &self.header, &self.message);
        sealed.truncate(self.message.len() + A::TagSize::USIZE);
        sealed
    }
}

fn check_alone<A: AeadInOut + KeyInit>(shape: Shape) {
    for_all(60, Job::strategy(prop_oneof![0..50usize, 0..2 * WIDEST_BATCH + 20]), |job| {
        let (expected, nonce, aad) = (job.expected::<A>(shape), job.nonce::<A>(), &job.header[..]);
        on_each_backend(|backend| {
            let eax = A::new(job.key::<A>());
            let sealed = eax.encrypt(nonce, Payload { msg: &job.message, aad });
            assert_eq!(sealed.as_ref(), Ok(&expected), "{backend}");
            let opened = eax.decrypt(nonce, Payload { msg: &expected, aad });
            assert_eq!(opened.as_ref(), Ok(&job.message), "{backend}");

            let (mut there, mut back) = (vec![0; job.message.len()], vec![0; job.message.len()]);
            let apart = InOutBuf::new(&job.message, &mut there).unwrap();
            let tag = eax.encrypt_inout_detached(nonce, aad, apart).unwrap();
            assert_eq!([&there[..], &tag].concat(), expected, "{backend}");
            let apart = InOutBuf::new(&there, &mut back).unwrap();
            assert_eq!(eax.decrypt_inout_detached(nonce, aad, apart, &tag), Ok(()), "{backend}");
            assert_eq!(back, job.message, "{backend}");
        });
    });
}

#[test]
fn one_packet_matches_the_model() {
    check_alone::<Eax<Speck64_96>>(("Speck", 8, false));
    check_alone::<Eax<Speck128_128, U21, U5>>(("Speck", 16, false));
    check_alone::<Eax<Simon128_256>>(("Simon", 16, true));
    check_alone::<Eax<Simeck64_128, U1, U4>>(("Simeck", 8, true));
    check_alone::<Eax<Twine80, U16>>(("Twine", 8, true));
    check_alone::<Eax<OnTheFly<Speck64_128>>>(("Speck", 8, false));
}

type Outcomes = Vec<Result<Vec<u8>, PacketError>>;
type BatchCall<A> = fn(&mut [Packet<'_, A>]) -> Outcomes;

fn owned<'a>(outcomes: impl Iterator<Item = Result<&'a [u8], PacketError>>) -> Outcomes {
    outcomes.map(|outcome| outcome.map(<[u8]>::to_vec)).collect()
}

fn run<A: Aead + KeyInit>(call: BatchCall<A>, jobs: &[Job], buffers: &mut [Vec<u8>]) -> Outcomes {
    let packets = jobs.iter().zip(buffers).map(|(job, buffer)| {
        Packet::new(job.key::<A>(), job.nonce::<A>().clone(), &job.header, buffer)
    });
    call(&mut packets.collect::<Vec<_>>())
}

/// Seals a batch, spoils some of its packets, and opens it.
fn check_batches<C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>>(shape: Shape) {
    let seal: BatchCall<Eax<C, N, T>> = |batch| owned(Eax::seal_batch(batch));
    let open: BatchCall<Eax<C, N, T>> = |batch| owned(Eax::open_batch(batch));
    // A few packets are so long that they leave the lanes.
    let job = Job::strategy(prop_oneof![40 => 0..70usize, 1 => 0..3000usize]);
    let tag = T::USIZE;
    for_all(1, prop::collection::vec(job, 140).no_shrink(), |jobs| {
        let expected: Vec<Vec<u8>> =
            jobs.iter().map(|job| job.expected::<Eax<C, N, T>>(shape)).collect();
        on_each_backend(|backend| {
            for count in [0, 1, 5, 6, 9, 16, 31, 33, 64, 65, 140] {
                let jobs = &jobs[jobs.len() - count..];
                let expected = &expected[expected.len() - count..];
                let mut buffers: Vec<Vec<u8>> = jobs
                    .iter()
                    .map(|job| [job.message.clone(), vec![0xee; tag]].concat())
                    .collect();
                let mut wanted: Outcomes = expected.iter().cloned().map(Ok).collect();
                for i in (3..count).step_by(23) {
                    (buffers[i], wanted[i]) = (vec![7; tag - 1], Err(PacketError::TooShort));
                }
                assert_eq!(run(seal, jobs, &mut buffers), wanted, "{count} on {backend}");

                for (i, (buffer, wanted)) in buffers.iter_mut().zip(&mut wanted).enumerate() {
                    if wanted.is_err() {
                        assert_eq!(*buffer, vec![7; tag - 1]);
                    } else if i % 5 == 4 {
                        *buffer.iter_mut().nth_back(i % expected[i].len()).unwrap() ^= 0x10;
                        *wanted = Err(PacketError::WrongTag);
                    } else {
                        *wanted = Ok(jobs[i].message.clone());
                    }
                }
                let received = buffers.clone();
                assert_eq!(run(open, jobs, &mut buffers), wanted, "{count} on {backend}");
                for i in (0..count).filter(|&i| wanted[i].is_err()) {
                    assert_eq!(buffers[i], received[i], "packet {i} of {count} on {backend}");
                }
            }
        });
    });
}

#[test]
fn batches_of_speck64_96_match_the_model() {
    check_batches::<Speck64_96, U8, U8>(("Speck", 8, false));
}

#[test]
fn batches_of_speck128_128_match_the_model() {
    check_batches::<Speck128_128, U21, U5>(("Speck", 16, false));
}

#[test]
fn batches_of_simon128_256_match_the_model() {
    check_batches::<Simon128_256, U16, U16>(("Simon", 16, true));
}

#[test]
fn batches_of_simeck64_128_match_the_model() {
    check_batches::<Simeck64_128, U1, U4>(("Simeck", 8, true));
}

#[test]
fn batches_of_twine80_match_the_model() {
    check_batches::<Twine80, U16, U8>(("Twine", 8, true));
}

/// With few lanes or none, a batch would give the same bytes a packet at a time.
#[test]
fn a_batch_has_a_lane_for_each_byte_of_a_register() {
    fn width<C: BatchKeys>() -> usize {
        lwc_simd::internal::LaneRoom::<C>::default().width()
    }
    on_each_backend(|backend| {
        let bytes = match backend {
            Backend::Portable => 0,
            Backend::Avx2 => 32,
            Backend::Avx512 => 64,
            _ => 16,
        };
        assert_eq!([width::<Speck64_96>(), width::<Twine80>()], [bytes; 2], "{backend}");
    });
}

#[test]
fn the_counter_carries_and_wraps() {
    type Link = Eax<Speck64_96>;
    let key = [9; 12].into();
    let (cipher, model) = (Speck64_96::new(&key), Model::new("Speck", 8, false, &key));
    let decrypt = |block: &[u8]| {
        let mut block = Array::try_from(block).unwrap();
        cipher.decrypt_block(&mut block);
        block.to_vec()
    };
    for counter in [0x1234_5678_ffff_fff0, u64::MAX - 3, u64::MAX].map(u64::to_be_bytes) {
        let nonce = Array::try_from(&model.eax_nonce_for(&counter, decrypt)[..]).unwrap();
        let expected = model.eax(&nonce, b"", &[0; 1500]);
        assert_eq!(expected[..8], model.ecb(&counter));
        on_each_backend(|backend| {
            let alone = Eax::<_>::from_cipher(&cipher).encrypt(&nonce, &[0; 1500][..]);
            assert_eq!(alone.as_ref(), Ok(&expected), "{backend}");
            let mut buffers = [[0; 1508]; 8];
            let mut batch = buffers.each_mut().map(|buffer| Packet::new(&key, nonce, b"", buffer));
            assert!(
                Link::seal_batch(&mut batch).all(|sealed| sealed == Ok(&expected)),
                "{backend}"
            );
        });
    }
}

#[test]
fn a_change_to_any_bit_is_refused_with_the_buffer_untouched() {
    fn check<A: AeadInOut + KeyInit>() {
        let (eax, nonce) = (A::new(&Default::default()), aead::Nonce::<A>::default());
        let sealed = eax.encrypt(&nonce, Payload { msg: b"nineteen bytes long", aad: b"head" });
        let wire = [&nonce[..], b"head", &sealed.unwrap()].concat();
        // Two changes may not cancel, such as the same one in each half of the tag.
        for (bit, back) in (0..8 * wire.len()).flat_map(|bit| [0, 4, 8].map(|back| (bit, back))) {
            let mut wire = wire.clone();
            wire[bit / 8] ^= 1 << (bit % 8);
            if let Some(earlier) = (bit / 8).checked_sub(back).filter(|_| back > 0) {
                wire[earlier] ^= 1 << (bit % 8);
            }
            let (nonce, rest) = wire.split_at(nonce.len());
            let (header, packet) = rest.split_at(4);
            let mut buffer = packet.to_vec();
            assert!(eax.decrypt_in_place(nonce.try_into().unwrap(), header, &mut buffer).is_err());
            assert_eq!(buffer, packet);
        }
        for len in 0..A::TagSize::USIZE {
            let mut buffer = vec![1; len];
            assert!(eax.decrypt_in_place(&nonce, b"", &mut buffer).is_err());
            assert_eq!(buffer, vec![1; len]);
        }
    }
    check::<Eax<Twine128, U8, U4>>();
    check::<Eax<Speck64_96>>();
    check::<Eax<Speck128_128>>();
    check::<Eax<Speck128_128, U12, U12>>();
}

/// A buffer that takes the bytes it has room for, and only then reports that it is full.
struct Capped(Vec<u8>, usize);

impl AsRef<[u8]> for Capped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl AsMut<[u8]> for Capped {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Buffer for Capped {
    fn extend_from_slice(&mut self, other: &[u8]) -> aead::Result<()> {
        let room = self.1 - self.0.len();
        self.0.extend(other.iter().take(room));
        if other.len() <= room { Ok(()) } else { Err(aead::Error) }
    }

    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

#[test]
fn a_buffer_with_no_room_for_the_tag_is_untouched() {
    let (eax, nonce) = (Eax::<Speck64_96>::new(&[1; 12].into()), [2; 8].into());
    for room in 0..=8 {
        let mut buffer = Capped(b"secret".to_vec(), 6 + room);
        let fits = eax.encrypt_in_place(&nonce, b"", &mut buffer).is_ok();
        assert_eq!((fits, buffer.0 == b"secret"), (room == 8, room < 8));
    }
}

#[test]
fn the_eax_crate_agrees() {
    for_all(40, Job::strategy(0..300usize), |job| {
        type Ours = Eax<Speck128_128>;
        let (key, nonce) = (job.key::<Ours>(), job.nonce::<Ours>());
        let payload = || Payload { msg: &job.message, aad: &job.header };
        let theirs = eax::Eax::<Speck128_128>::new(key).encrypt(nonce, payload());
        assert_eq!(Ours::new(key).encrypt(nonce, payload()), theirs);
    });
}

#[test]
fn debug_output_holds_no_secret() {
    let (key, mut buffer) = ([0x77; 12].into(), *b"secret");
    let eax = Eax::<Speck64_96, U4>::new(&key);
    assert_eq!(format!("{eax:?}"), "Eax { nonce_size: 4, tag_size: 8, .. }");
    let packet = Packet::<Eax<Speck64_96>>::new(&key, [0; 8].into(), b"", &mut buffer);
    assert_eq!(format!("{packet:?}"), "Packet { len: 6, .. }");
}

#[test]
fn each_packet_error_names_its_cause() {
    assert!(PacketError::TooShort.to_string().contains("shorter than a tag"));
    assert!(PacketError::TooLong.to_string().contains("data limit"));
    assert!(PacketError::WrongTag.to_string().contains("wrong tag"));
}
