//! A link over a hostile network, where either end may lose power at any step.

use crate::common::for_all;
use crate::common::reference::link::{DEVICE, GATEWAY, Receiver, Save, Sender};
use crate::support::{Memory, Narrow, SPECK, Wide};
use crate::support::{key, message, model_of, open, open_error, seal, seal_error};
use lwc_modes::aead::AeadInOut;
use lwc_modes::link::{Compact, End, Expanded, KeyForm, LinkMode, Opener, ReplayWindow, Sealer};
use proptest::{prelude::*, sample::select};
use std::{cell::RefCell, collections::BTreeSet};

/// When an end loses power, within a step that ends with a save.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut {
    Never,
    Before,
    /// The device's save goes as its step says. The gateway's is lost.
    During,
    After,
}

#[derive(Clone, Debug)]
enum Step {
    Send {
        count: usize,
        len: usize,
        save: Save,
        cut: Cut,
    },
    /// Delivers a copy of the packet that is `age` behind the newest. One that no step picks is lost.
    Deliver {
        age: usize,
        forgery: Option<(usize, u8)>,
        cut: Cut,
    },
}

fn cut() -> impl Strategy<Value = Cut> {
    let sometime = select(&[Cut::Before, Cut::During, Cut::After][..]);
    prop_oneof![3 => Just(Cut::Never), 1 => sometime]
}

fn sending() -> impl Strategy<Value = Step> {
    let failure = select(&[Save::FailsUnwritten, Save::FailsWritten][..]);
    // Runs of packets move the window, and two long ones overfill an epoch of a 64-bit block.
    let traffic = prop_oneof![
        80 => (1..3usize, 0..40usize),
        10 => (60..68usize, Just(0)),
        1 => Just((2, 66_000)),
    ];
    (traffic, prop_oneof![Just(Save::Succeeds), failure], cut())
        .prop_map(|((count, len), save, cut)| Step::Send { count, len, save, cut })
}

fn delivery() -> impl Strategy<Value = Step> {
    let age = prop_oneof![3 => 0..4usize, 1 => 60..70usize, 1 => 0..200usize];
    let forgery = prop::option::weighted(0.25, (0..64usize, prop_oneof![Just(1), 1..=255u8]));
    (age, forgery, cut()).prop_map(|(age, forgery, cut)| Step::Deliver { age, forgery, cut })
}

struct Device<A: LinkMode, K: KeyForm> {
    sealer: Sealer<A, Memory, K>,
    store: Memory,
    model: Sender,
    /// A header fixes both the key and the nonce.
    used_headers: BTreeSet<Vec<u8>>,
}

impl<A: LinkMode, K: KeyForm> Device<A, K> {
    fn restart(&mut self) {
        self.sealer = Sealer::new(&key::<A>(0), End::Device, self.store.clone());
        self.model.restart();
    }

    fn send(&mut self, len: usize, save: Save, cut: Cut) -> Option<Vec<u8>> {
        if cut == Cut::Before {
            self.restart();
        }
        self.store.saves.set(save);
        let sealed = seal(&mut self.sealer, &message(len));
        let header = sealed.as_ref().map(|packet| packet[..8].to_vec()).map_err(|cause| *cause);
        if let Ok(header) = &header {
            assert!(self.used_headers.insert(header.clone()), "a key and nonce were used twice");
        }
        assert_eq!(header, self.model.next_header(len, save).map_err(seal_error));
        assert_eq!(self.store.number.get(), self.model.epochs_started);
        if matches!(cut, Cut::During | Cut::After) {
            self.restart();
        }
        sealed.ok().filter(|_| cut != Cut::During)
    }
}

struct Gateway<A: LinkMode, K: KeyForm> {
    opener: Opener<A, K>,
    saved_window: [u8; ReplayWindow::BYTES],
    model: Receiver,
    acted_on: BTreeSet<Vec<u8>>,
}

impl<A: LinkMode + AeadInOut, K: KeyForm> Gateway<A, K> {
    fn restart(&mut self) {
        let window = ReplayWindow::from_bytes(&self.saved_window).unwrap();
        self.opener = Opener::new(&key::<A>(0), End::Gateway, window);
    }

    /// Returns the name of the verdict.
    fn receive(&mut self, packet: &[u8], is_genuine: bool, cut: Cut) -> String {
        if cut == Cut::Before {
            self.restart();
        }
        let (opened, mut model) = (open(&mut self.opener, packet), self.model.clone());
        assert_eq!(opened, model.receive(packet).map_err(open_error));
        assert_eq!(self.opener.window().to_bytes()[..], model.saved_window());
        if let Ok(opened) = &opened {
            assert!(is_genuine && *opened == message(packet.len() - A::OVERHEAD));
            if cut != Cut::During {
                (self.saved_window, self.model) = (self.opener.window().to_bytes(), model);
                assert!(self.acted_on.insert(packet.to_vec()), "a packet was accepted twice");
            }
        }
        if matches!(cut, Cut::During | Cut::After) {
            self.restart();
        }
        opened.map_or_else(|cause| format!("{cause:?}"), |_| "Accepted".into())
    }
}

fn run<A: LinkMode + AeadInOut, K: KeyForm>(steps: Vec<Step>, verdicts: &mut BTreeSet<String>) {
    let (key, store, window) = (&key::<A>(0), Memory::default(), ReplayWindow::NEW_KEY);
    let link = model_of::<A>(SPECK, key);
    let mut device = Device::<A, K> {
        sealer: Sealer::new(key, End::Device, store.clone()),
        store,
        model: Sender::new(&link, DEVICE, 0),
        used_headers: BTreeSet::new(),
    };
    let mut gateway = Gateway::<A, K> {
        opener: Opener::new(key, End::Gateway, window),
        saved_window: window.to_bytes(),
        model: Receiver::new(&link, GATEWAY),
        acted_on: BTreeSet::new(),
    };
    let mut network = vec![];
    for step in steps {
        match step {
            Step::Send { count, len, save, cut } => {
                let cuts = [cut].into_iter().chain([Cut::Never].repeat(count - 1));
                let packets = cuts.filter_map(|cut| device.send(len, save, cut));
                // The model is too slow to open the long ones, so the network loses those.
                network.extend(packets.filter(|packet| packet.len() < 100));
            }
            Step::Deliver { age, forgery, cut } => {
                let Some(mut packet) = network.iter().rev().cycle().nth(age).cloned() else {
                    continue;
                };
                if let Some((at, bits)) = forgery {
                    let at = at % packet.len();
                    packet[at] ^= bits;
                }
                verdicts.insert(gateway.receive(&packet, forgery.is_none(), cut));
            }
        }
    }
}

fn check<A: LinkMode + AeadInOut, K: KeyForm>() {
    let verdicts = RefCell::default();
    let steps = prop::collection::vec(prop_oneof![1 => sending(), 2 => delivery()], 0..120);
    for_all(32, steps, |steps| run::<A, K>(steps, &mut verdicts.borrow_mut()));
    for verdict in ["Accepted", "Reflected", "Replay", "TooOld", "UnknownFormat", "WrongTag"] {
        assert!(verdicts.borrow().contains(verdict), "no step led to {verdict}");
    }
}

#[test]
fn ocb_repeats_no_nonce_and_accepts_nothing_twice() {
    check::<Wide, Compact>();
}

#[test]
fn eax_repeats_no_nonce_and_accepts_nothing_twice() {
    check::<Narrow, Expanded>();
}
