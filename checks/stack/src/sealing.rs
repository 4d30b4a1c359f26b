//! The calls of the authenticated modes, and of what is built on them.

use crate::calls::{Calls, key_of};
use lwc_modes::cipher::{Array, InOutBuf, Key, zeroize::Zeroize};
use lwc_modes::image::{self, ImageCipher};
use lwc_modes::link::{
    BurstMode, CompactOpener, CompactSealer, End, EpochStore, Incoming, Opener, Outgoing,
    ReplayWindow, Sealer, open_burst, seal_burst,
};
use lwc_modes::{Ids, Ocb, derive_key};
use std::hint::black_box;
use std::slice::{self, ChunksMut};

struct Store;

impl EpochStore for Store {
    type Error = ();

    fn load(&mut self) -> Result<u32, ()> {
        Ok(3)
    }

    fn save(&mut self, _: u32) -> Result<(), ()> {
        Ok(())
    }
}

pub fn mode_calls<A: BurstMode>() -> Calls {
    vec![
        ("a mode from a slice", |key, _| _ = black_box(&A::new_from_slice(key_of::<A>(key)))),
        ("refusing a packet", |key, data| {
            let (mode, nonce, tag) =
                (&A::new(key_of::<A>(key)), &Array::default(), &Array::default());
            mode.decrypt_inout_detached(nonce, b"x", data.into(), tag).unwrap_err();
            let (input, output) = data.split_at_mut(data.len() / 2);
            let buffers = InOutBuf::new(&input[1..], &mut output[1..]).unwrap();
            mode.decrypt_inout_detached(nonce, b"", buffers, tag).unwrap_err();
        }),
        ("sealing", |key, data| {
            let (mode, (header, message)) =
                (&A::new(key_of::<A>(key)), data.split_at_mut(data.len() / 3));
            let mut tag = mode.encrypt_inout_detached(&Array::default(), header, message.into());
            // The tag is public, but it does depend on the key.
            tag.iter_mut().for_each(|tag| tag.as_mut_slice().zeroize());
        }),
        ("sealing on a link", |key, data| {
            let sealer = &mut Sealer::<A, _>::new(key_of::<A>(key), End::Device, Store);
            sealer.seal(data, &mut vec![0; data.len() + A::OVERHEAD]).unwrap();
        }),
        ("opening on a link", |key, data| {
            let opener =
                &mut Opener::<A>::new(key_of::<A>(key), End::Gateway, ReplayWindow::NEW_KEY);
            data[..4].copy_from_slice(&[0x10, 0, 0, 3]);
            opener.open(data).unwrap_err();
        }),
        ("bursts", |key, data| {
            let (key, message) = (key_of::<A>(key), &data[..data.len() % 100]);
            let len = message.len() + A::OVERHEAD;
            let packets = &mut vec![0; 8 * len];
            seal_all::<A>(key, message, packets.chunks_mut(len));
            packets.copy_within(..len, len);
            packets[2 * len + 9] ^= 1;
            open_all::<A>(key, packets.chunks_mut(len));
        }),
    ]
}

#[inline(never)]
fn seal_all<A: BurstMode>(key: &Key<A>, message: &[u8], packets: ChunksMut<'_, u8>) {
    let burst = &mut Vec::from_iter(packets.map(|packet| Outgoing::new(0, message, packet)));
    let sealer = &mut CompactSealer::<A, _>::new(key, End::Device, Store);
    _ = seal_burst(slice::from_mut(sealer), burst);
}

#[inline(never)]
fn open_all<A: BurstMode>(key: &Key<A>, packets: ChunksMut<'_, u8>) {
    let burst = &mut Vec::from_iter(packets.map(|packet| Incoming::new(0, packet)));
    let opener = &mut CompactOpener::<A>::new(key, End::Gateway, ReplayWindow::NEW_KEY);
    _ = open_burst(slice::from_mut(opener), burst);
}

pub fn wide_block_calls<C: ImageCipher>() -> Calls {
    let others: Calls = vec![
        ("deriving a key", |key, data| {
            derive_key::<C>(key_of::<C>(key), b"x", data).as_mut_slice().zeroize()
        }),
        ("an image", |key, data| {
            let (key, buffer) = (key_of::<C>(key), &mut vec![0; 5000]);
            let mut sealer = image::Sealer::<C>::new(key, 4096, [1; 16]);
            let sealer = sealer.as_mut().unwrap();
            let mut sealed = sealer.header().to_bytes().to_vec();
            sealed.extend(sealer.seal_chunk(buffer, data.len()).unwrap());
            image::check_then_open::<C, image::ImageError>(key, &sealed, buffer, |_| Ok(()))
                .unwrap();
        }),
        ("IDs", |key, data| {
            let ids = Ids::<C>::new(key_of::<C>(key), 1 << 70, b"x");
            ids.as_ref().unwrap().encrypt_all(&mut vec![7; data.len() / 16]).unwrap();
            ids.as_ref().unwrap().decrypt(7).iter_mut().for_each(Zeroize::zeroize);
        }),
    ];
    [mode_calls::<Ocb<C>>(), others].concat()
}
