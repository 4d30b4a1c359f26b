//! EAX alone and in batches, and a key for each block, beside what each is compared with.

use cipher::typenum::{NonZero, Unsigned};
use cipher::{Block, Key};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_main};
use lwc_modes::aead::{AeadInOut, KeyInit, Nonce};
use lwc_modes::{BatchKeys, Eax, Packet, TagSize};
use lwc_simd::hazmat::KeyPerBlock;
use lwc_simeck::Simeck64_128;
use lwc_simon::Simon128_128;
use lwc_speck::{Speck32_64, Speck48_96, Speck64_128, Speck128_128};
use lwc_twine::Twine128;
use std::{convert::identity, hint::black_box, time::Duration};

/// One message of each size, with the key ready. `unbound` takes the data limit out of reach.
fn one_packet<A: AeadInOut + KeyInit>(criterion: &mut Criterion, name: &str, unbound: fn(A) -> A) {
    let mut group = criterion.benchmark_group(format!("eax/{name}"));
    let (eax, nonce) = (unbound(A::new(black_box(&Key::<A>::default()))), Nonce::<A>::default());
    for size in [16, 64, 16 * 1024] {
        let mut data = vec![7; size];
        group.throughput(Throughput::BytesDecimal(size as u64));
        group.bench_function(BenchmarkId::from_parameter(size), |b| {
            b.iter(|| {
                eax.encrypt_inout_detached(black_box(&nonce), b"", data.as_mut_slice().into())
                    .expect("within the data limit")
            })
        });
    }
}

/// Messages of 64 bytes with a key each, key set-up included.
fn gateway<C>(criterion: &mut Criterion, name: &str)
where
    C: BatchKeys<BlockSize: TagSize<C::BlockSize> + NonZero>,
{
    let mut group = criterion.benchmark_group(format!("gateway/{name}"));
    let nonce = Nonce::<Eax<C>>::default();
    for count in [8, 256] {
        let keys = vec![Key::<C>::default(); count];
        let mut buffers = vec![vec![7; 64 + C::BlockSize::USIZE]; count];
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("alone", count), |b| {
            b.iter(|| {
                for (key, buffer) in black_box(&keys).iter().zip(&mut buffers) {
                    let (eax, (message, tag)) = (Eax::<C>::new(key), buffer.split_at_mut(64));
                    let sealed = eax.encrypt_inout_detached(&nonce, b"", message.into());
                    tag.copy_from_slice(&sealed.unwrap());
                }
            })
        });
        group.bench_function(BenchmarkId::new("batch", count), |b| {
            b.iter(|| {
                // A packet is sealed only once, so each run needs new ones.
                let packets = black_box(&keys).iter().zip(&mut buffers);
                let mut batch = Vec::from_iter(
                    packets.map(|(key, buffer)| Packet::new(key, nonce.clone(), b"", buffer)),
                );
                Eax::<C>::seal_batch(&mut batch).all(|sealed| sealed.is_ok())
            })
        });
    }
}

/// The full cipher under one key, and under a key for each block.
fn key_per_block<C: KeyPerBlock>(criterion: &mut Criterion, name: &str) {
    let mut group = criterion.benchmark_group(format!("key per block/{name}"));
    for size in [192, 16 * 1024] {
        let count = size / C::BlockSize::USIZE;
        let (keys, mut blocks) =
            (vec![Key::<C>::default(); count], vec![Block::<C>::default(); count]);
        let cipher = C::new(black_box(&keys[0]));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("ecb", size), |b| {
            b.iter(|| cipher.encrypt_blocks(black_box(&mut blocks)))
        });
        group.bench_function(BenchmarkId::new("each", size), |b| {
            b.iter(|| C::encrypt_each(C::ROUNDS, black_box(&keys), black_box(&mut blocks)))
        });
    }
}

fn benches() {
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(300))
        .nresamples(2_000)
        .configure_from_args();

    // A 64-bit block keeps a limit, so that its count is timed too.
    one_packet::<Eax<Speck64_128>>(criterion, "Speck64_128", |eax| eax.with_data_limit(u64::MAX));
    one_packet::<Eax<Speck128_128>>(criterion, "Speck128_128", identity);
    one_packet::<Eax<Simon128_128>>(criterion, "Simon128_128", identity);
    one_packet::<Eax<Simeck64_128>>(criterion, "Simeck64_128", |eax| eax.with_data_limit(u64::MAX));
    one_packet::<Eax<Twine128>>(criterion, "Twine128", |eax| eax.with_data_limit(u64::MAX));
    one_packet::<eax::Eax<speck_cipher::Speck128_128>>(
        criterion,
        "eax over speck-cipher",
        identity,
    );

    gateway::<Speck64_128>(criterion, "Speck64_128");
    gateway::<Speck128_128>(criterion, "Speck128_128");
    gateway::<Simon128_128>(criterion, "Simon128_128");
    gateway::<Simeck64_128>(criterion, "Simeck64_128");
    gateway::<Twine128>(criterion, "Twine128");

    key_per_block::<Speck32_64>(criterion, "Speck32_64");
    key_per_block::<Speck48_96>(criterion, "Speck48_96");
    key_per_block::<Speck64_128>(criterion, "Speck64_128");
    key_per_block::<Speck128_128>(criterion, "Speck128_128");
    key_per_block::<Simon128_128>(criterion, "Simon128_128");
    key_per_block::<Simeck64_128>(criterion, "Simeck64_128");
    key_per_block::<Twine128>(criterion, "Twine128");
}

criterion_main!(benches);
