//! The cipher that users hold.

use super::keyed::Keyed;
use super::{Direction, Error, Mode, Pieces, Suite};
use core::{fmt, ops::RangeInclusive};
use ctutils::CtEq;
use lwc_modes::internal::{AnySizes, reveal_verdict};
use lwc_simd::internal::{WipedWhole, ZeroizeOnDrop, wiping_stack};

/// The stack that making one takes in an optimised build, with room to spare. It is moved several times.
const SET_UP_FRAMES: usize = 9 * 1024;

/// A [`Suite`] with its key. See the [module](super).
///
/// A mode with no tag has [`encrypt`](Self::encrypt) and [`decrypt`](Self::decrypt), and one with a tag
/// has [`seal`](Self::seal) and [`open`](Self::open). The bytes and the data limits are those of the
/// mode's own type. **Never use an IV or a nonce twice under one key.**
pub struct AnyCipher {
    pub(super) suite: Suite,
    pub(super) keyed: WipedWhole<Keyed>,
    pub(super) is_limited: bool,
    /// XTS under two equal keys may only decrypt.
    pub(super) has_equal_keys: bool,
}

impl AnyCipher {
    /// Expands `key`.
    ///
    /// # Errors
    ///
    /// If the key does not have the suite's [size](Suite::key_size).
    pub fn new(suite: Suite, key: &[u8]) -> Result<Self, Error> {
        Self::build(suite, key, true)
    }

    /// [`new`](Self::new), with the data limit lifted.
    ///
    /// # Errors
    ///
    /// Likewise.
    pub fn without_data_limit(suite: Suite, key: &[u8]) -> Result<Self, Error> {
        Self::build(suite, key, false)
    }

    fn build(suite: Suite, key: &[u8], is_limited: bool) -> Result<Self, Error> {
        check_size("key", key, suite.key_size()..=suite.key_size())?;
        let (first, second) = key.split_at(key.len() / 2);
        let has_equal_keys = suite.mode() == Mode::Xts && reveal_verdict(first.ct_eq(second));
        wiping_stack::<SET_UP_FRAMES, _>(|| {
            Ok(Self {
                suite,
                keyed: WipedWhole::new(Keyed::new(suite, key, is_limited)),
                is_limited,
                has_equal_keys,
            })
        })
    }

    /// What it was made from.
    pub fn suite(&self) -> Suite {
        self.suite
    }

    /// Encrypts a whole message in place. ECB takes an empty IV, and XTS a sector and its tweak.
    ///
    /// # Errors
    ///
    /// If the mode has a tag, a length does not fit it, or the message would pass the data limit.
    #[inline]
    pub fn encrypt(&self, iv: &[u8], message: &mut [u8]) -> Result<(), Error> {
        self.whole(Direction::Encrypt, iv, message)
    }

    /// Undoes [`encrypt`](Self::encrypt).
    ///
    /// # Errors
    ///
    /// Likewise.
    #[inline]
    pub fn decrypt(&self, iv: &[u8], message: &mut [u8]) -> Result<(), Error> {
        self.whole(Direction::Decrypt, iv, message)
    }

    #[inline(never)]
    fn whole(&self, direction: Direction, iv: &[u8], message: &mut [u8]) -> Result<(), Error> {
        self.in_pieces(direction, iv)?.apply_inlined(message)
    }

    /// Starts a message that comes a piece at a time.
    ///
    /// # Errors
    ///
    /// If the mode has a tag, or the IV does not fit it.
    #[inline]
    pub fn in_pieces(&self, direction: Direction, iv: &[u8]) -> Result<Pieces<'_>, Error> {
        if self.suite.mode().has_tag() {
            return Err(Error::HasTag);
        }
        check_size("IV", iv, self.suite.iv_sizes())?;
        Ok(Pieces::new(self, direction, iv))
    }

    /// Encrypts a message in place, and fills `tag`, whose length is the size of tag that you want.
    ///
    /// # Errors
    ///
    /// If the mode has no tag, a length does not fit it, or the message would pass the data limit.
    #[inline]
    pub fn seal(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        message: &mut [u8],
        tag: &mut [u8],
    ) -> Result<(), Error> {
        let sealed = self.with_tag(nonce, tag)?.seal_any(nonce, associated_data, message, tag);
        sealed.map_err(|_| Error::DataLimit)
    }

    /// Checks and decrypts a message in place. Take the tag's length from your settings, and never from
    /// the packet.
    ///
    /// # Errors
    ///
    /// If the mode has no tag, a length does not fit it, or the tag is wrong.
    #[inline]
    pub fn open(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        message: &mut [u8],
        tag: &[u8],
    ) -> Result<(), Error> {
        let opened = self.with_tag(nonce, tag)?.open_any(nonce, associated_data, message, tag);
        opened.map_err(|_| Error::WrongTag)
    }

    #[inline]
    fn with_tag(&self, nonce: &[u8], tag: &[u8]) -> Result<&dyn AnySizes, Error> {
        let mode = self.keyed.get().with_tag().ok_or(Error::HasNoTag)?;
        check_size("IV", nonce, self.suite.iv_sizes())?;
        check_size("tag", tag, self.suite.tag_sizes())?;
        Ok(mode)
    }
}

#[inline]
fn check_size(of: &'static str, bytes: &[u8], sizes: RangeInclusive<usize>) -> Result<(), Error> {
    let (given, (least, most)) = (bytes.len(), sizes.into_inner());
    if least <= given && given <= most {
        Ok(())
    } else {
        Err(Error::Length { of, given, least, most })
    }
}

impl fmt::Debug for AnyCipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyCipher").field("suite", &self.suite).finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for AnyCipher {}
