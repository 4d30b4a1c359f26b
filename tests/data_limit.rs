//! With a 64-bit block, `Eax` and `Xts` count what they encrypt under their key.

use cipher::consts::{U4, U17};
use lwc_modes::aead::{Aead, AeadInOut, KeyInit, Payload};
use lwc_modes::{Eax, Packet, PacketError, Xts, XtsError};
use lwc_speck::{Speck64_128, Speck128_128};

const KEY: [u8; 16] = [1; 16];
const NONCE: [u8; 8] = [2; 8];
const LIMIT: usize = 128 << 20;

fn eax() -> Eax<Speck64_128> {
    Eax::new(&KEY.into())
}

fn xts() -> Xts<Speck64_128> {
    Xts::new(&KEY.into(), &[2; 16].into()).unwrap()
}

#[test]
fn xts_stops_encrypting_after_128_mib_and_still_decrypts() {
    let (disk, tweak, mut sector) = (xts(), NONCE.into(), vec![7; 1 << 20]);
    (0..128).for_each(|_| disk.encrypt(&tweak, &mut sector).unwrap());
    let written = sector.clone();
    let refusal = disk.encrypt(&tweak, &mut sector[..8]).unwrap_err();
    assert_eq!(refusal, XtsError::DataLimit { len: 8, remaining: 0 });
    assert!(refusal.to_string().contains("`with_data_limit` or `without_data_limit`"));
    assert!(sector == written);

    (0..128).for_each(|_| disk.decrypt(&tweak, &mut sector).unwrap());
    assert!(sector.iter().all(|&byte| byte == 7));
    assert_eq!(disk.without_data_limit().encrypt(&tweak, &mut sector), Ok(()));
}

#[test]
fn eax_stops_sealing_at_its_limit_and_still_opens() {
    assert_eq!(eax().data_remaining(), LIMIT as u64);
    assert_eq!(Eax::<Speck64_128>::DATA_LIMIT, LIMIT as u64);

    // Six bytes take five cipher calls.
    let (link, nonce) = (eax().with_data_limit(3 * 5 * 8), NONCE.into());
    let sealed = [(); 3].map(|()| link.encrypt(&nonce, &b"21.5 C"[..]).unwrap());
    let mut buffer = b"21.5 C".to_vec();
    assert!(link.encrypt_in_place(&nonce, b"", &mut buffer).is_err());
    assert_eq!(buffer, b"21.5 C");
    assert_eq!(link.decrypt(&nonce, &sealed[0][..]).unwrap(), buffer);
    assert_eq!(link.without_data_limit().encrypt(&nonce, &buffer[..]).as_ref(), Ok(&sealed[0]));
}

#[test]
fn a_packet_costs_each_cipher_call_that_it_takes() {
    let calls = |remaining: u64| (LIMIT as u64 - remaining) / 8;
    for (header, message, expected) in [(0, 0, 3), (1, 0, 4), (8, 8, 6), (9, 8, 7), (0, 17, 9)] {
        let link = Eax::<Speck64_128, U4>::new(&KEY.into());
        let payload = Payload { msg: &[0; 17][..message], aad: &[0; 9][..header] };
        link.encrypt(&[0; 4].into(), payload).unwrap();
        assert_eq!(calls(link.data_remaining()), expected, "{header} and {message} bytes");
    }
    let long_nonce = Eax::<Speck64_128, U17>::new(&KEY.into());
    long_nonce.encrypt(&[0; 17].into(), &[][..]).unwrap();
    assert_eq!(calls(long_nonce.data_remaining()), 5);
}

#[test]
fn refusals_and_decryption_cost_nothing() {
    let (disk, tweak) = (xts().with_data_limit(16), NONCE.into());
    let refusal = Err(XtsError::DataLimit { len: 24, remaining: 16 });
    assert_eq!(disk.encrypt(&tweak, &mut [0; 24]), refusal);
    assert!(disk.encrypt(&tweak, &mut [0; 7]).is_err());
    disk.decrypt(&tweak, &mut [0; 24]).unwrap();
    assert_eq!(disk.data_remaining(), 16);

    // Or anyone who can send a packet could use the limit up.
    let link = eax();
    assert!(link.decrypt(&NONCE.into(), &[0; 100][..]).is_err());
    assert_eq!(link.data_remaining(), LIMIT as u64);
}

#[test]
fn a_new_limit_and_a_clone_keep_the_count() {
    let disk = xts();
    disk.encrypt(&NONCE.into(), &mut [0; 64]).unwrap();
    assert_eq!(disk.clone().data_remaining(), LIMIT as u64 - 64);
    let disk = disk.with_data_limit(8);
    assert_eq!(disk.data_remaining(), 0);
    assert_eq!(disk.with_data_limit(100).data_remaining(), 32);
    assert!((31 << 30..u64::MAX).contains(&xts().with_data_limit(u64::MAX).data_remaining()));
}

#[cfg(not(target_family = "wasm"))]
#[test]
fn threads_share_one_count() {
    let disk = xts().with_data_limit(8 * 200_000);
    let write =
        || (0..100_000).filter(|_| disk.encrypt(&NONCE.into(), &mut [0; 8]).is_ok()).count();
    let written: usize = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(write)).map(|thread| thread.join().unwrap()).iter().sum()
    });
    assert_eq!(written, 200_000);
}

#[test]
fn a_packet_past_the_limit_is_not_sealed_in_a_batch_but_opens() {
    type Link = Eax<Speck64_128>;
    // With no message, the packet takes three calls beside those for its associated data.
    let (key, nonce, header) = (KEY.into(), NONCE.into(), vec![0; LIMIT - 3 * 8 + 1]);
    let mut buffers = [[7; 8]; 9];
    let mut batch =
        Vec::from_iter(buffers.iter_mut().enumerate().map(|(i, buffer)| {
            Packet::new(&key, nonce, if i == 2 { &header } else { &[] }, buffer)
        }));
    let wanted = Vec::from_iter((0..9).map(|i| (i == 2).then_some(PacketError::TooLong)));
    assert_eq!(Vec::from_iter(Link::seal_batch(&mut batch).map(Result::err)), wanted);
    assert_eq!(buffers[2], [7; 8]);

    let payload = || Payload { msg: b"", aad: &header };
    assert!(eax().encrypt(&nonce, payload()).is_err());
    let mut sealed = eax().without_data_limit().encrypt(&nonce, payload()).unwrap();
    let mut batch = [Packet::new(&key, nonce, &header, &mut sealed)];
    assert_eq!(Link::open_batch(&mut batch).next(), Some(Ok(&[][..])));
}

#[test]
fn a_128_bit_block_has_no_count() {
    let cipher = size_of::<Speck128_128>();
    assert_eq!(size_of::<Eax<Speck128_128>>(), cipher + 16);
    assert_eq!(size_of::<Xts<Speck128_128>>(), 2 * cipher);
    assert_eq!(Eax::<Speck128_128>::new(&KEY.into()).data_remaining(), u64::MAX);
}
