//! A link seals and opens as its model does, both one packet at a time and in bursts.

use arbitrary::Arbitrary;
use lwc_fuzz::reference::Model;
use lwc_fuzz::reference::link::{DEVICE, GATEWAY, Link, Mode, Receiver, Save, Sender, header};
use lwc_fuzz::{message, plant_fault};
use lwc_modes::aead::{Key, consts::U16};
use lwc_modes::link::{
    BurstMode, CompactOpener, CompactSealer, End, EpochStore, Incoming, Outgoing, ReplayWindow,
    open_burst, seal_burst,
};
use std::convert::Infallible;

const DEVICES: usize = 2;

#[derive(Arbitrary, Debug)]
pub struct Traffic {
    first_epoch: u16,
    shortest: u8,
    /// For each message, its device and by how much it is longer than the shortest.
    messages: [(bool, u8); 10],
    arrivals: [Arrival; 14],
    first_burst_len: u8,
}

#[derive(Arbitrary, Debug)]
enum Arrival {
    Sent {
        index: u8,
    },
    Changed {
        index: u8,
        at: u8,
        bits: u8,
    },
    /// A genuine packet from anywhere near the window.
    Numbered {
        device: bool,
        epoch: u8,
        sequence: u8,
    },
    Bytes {
        device: bool,
        start: [u8; 8],
        len: u8,
    },
}

/// A device's index, and a packet.
type Addressed = (usize, Vec<u8>);

struct Memory(u32);

impl EpochStore for Memory {
    type Error = Infallible;

    fn load(&mut self) -> Result<u32, Infallible> {
        Ok(self.0)
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), Infallible> {
        self.0 = epochs_started;
        Ok(())
    }
}

impl Traffic {
    pub fn check<A: BurstMode<KeySize = U16>>(
        &self,
        key: &[u8; 16],
        mode: Mode,
        block_size: usize,
    ) {
        let keys = [*key, key.map(|byte| !byte)].map(Key::<A>::from);
        let links = keys.each_ref().map(|key| {
            let cipher = Model::new("Speck", block_size, false, key);
            Link { cipher, key_len: 16, mode, tag_len: block_size }
        });
        let sent = self.check_sealing::<A>(&keys, &links);
        let arrivals = self.arrivals.each_ref().map(|arrival| self.packet(arrival, &sent, &links));
        self.check_opening::<A>(&keys, &links, &arrivals);
    }

    fn check_sealing<A: BurstMode>(
        &self,
        keys: &[Key<A>; DEVICES],
        links: &[Link; DEVICES],
    ) -> Vec<Addressed> {
        let epoch = self.first_epoch.into();
        let sealer = |key| CompactSealer::<A, _>::new(key, End::Device, Memory(epoch));
        let [mut alone, mut together] = [(); 2].map(|()| keys.each_ref().map(sealer));
        let mut senders = links.each_ref().map(|link| Sender::new(link, DEVICE, epoch));

        let mut requests = self.messages.map(|(device, extra)| {
            let len = usize::from(self.shortest % 140 + extra % 20);
            (usize::from(device), message(len), vec![0; len + A::OVERHEAD])
        });
        let mut burst = requests
            .each_mut()
            .map(|(device, message, buffer)| Outgoing::new(*device, message, buffer));
        assert!(seal_burst(&mut together, &mut burst).all(|outcome| outcome.is_ok()));
        drop(burst);

        Vec::from_iter(requests.into_iter().map(|(device, message, mut packet)| {
            plant_fault(&mut packet);
            assert_eq!(packet, senders[device].send(&message, Save::Succeeds).unwrap());
            assert_eq!(packet, alone[device].seal(&message, &mut vec![0; packet.len()]).unwrap());
            (device, packet)
        }))
    }

    fn packet(&self, arrival: &Arrival, sent: &[Addressed], links: &[Link; DEVICES]) -> Addressed {
        match *arrival {
            Arrival::Sent { index } => sent[usize::from(index) % sent.len()].clone(),
            Arrival::Changed { index, at, bits } => {
                let (device, mut packet) = self.packet(&Arrival::Sent { index }, sent, links);
                let at = usize::from(at) % packet.len();
                packet[at] ^= bits;
                (device, packet)
            }
            Arrival::Numbered { device, epoch, sequence } => {
                let epoch = (u32::from(self.first_epoch) + u32::from(epoch % 4)).saturating_sub(1);
                let header = header(DEVICE, epoch, sequence.into());
                let message = message(usize::from(self.shortest % 140));
                (device.into(), links[usize::from(device)].packet(&header, &message))
            }
            Arrival::Bytes { device, start, len } => {
                (device.into(), start.into_iter().cycle().take(len.into()).collect())
            }
        }
    }

    fn check_opening<A: BurstMode>(
        &self,
        keys: &[Key<A>; DEVICES],
        links: &[Link; DEVICES],
        arrivals: &[Addressed],
    ) {
        let opener = |key| CompactOpener::<A>::new(key, End::Gateway, ReplayWindow::NEW_KEY);
        let [mut alone, mut together] = [(); 2].map(|()| keys.each_ref().map(opener));
        let mut receivers = links.each_ref().map(|link| Receiver::new(link, GATEWAY));

        let (first, second) = arrivals.split_at(usize::from(self.first_burst_len) % arrivals.len());
        for arrivals in [first, second] {
            let mut buffers = arrivals.to_vec();
            let burst = buffers.iter_mut().map(|(device, packet)| Incoming::new(*device, packet));
            let mut burst = Vec::from_iter(burst);
            let outcomes = open_burst(&mut together, &mut burst);
            let outcomes = Vec::from_iter(outcomes.map(|outcome| outcome.map(<[u8]>::to_vec)));
            drop(burst);

            for (i, (device, packet)) in arrivals.iter().enumerate() {
                let mut copy = packet.clone();
                let outcome = alone[*device].open(&mut copy).map(|message| message.to_vec());
                assert_eq!((&outcome, &copy), (&outcomes[i], &buffers[i].1));
                assert!(outcome.is_ok() || copy == *packet);
                // The model's refusals have the same names as the library's.
                let expected =
                    receivers[*device].receive(packet).map_err(|cause| format!("{cause:?}"));
                assert_eq!(outcome.map_err(|cause| format!("{cause:?}")), expected);
            }
            for (device, receiver) in receivers.iter().enumerate() {
                let window = ReplayWindow::from_bytes(&receiver.saved_window()).unwrap();
                assert_eq!([alone[device].window(), together[device].window()], [window; 2]);
            }
        }
    }
}
