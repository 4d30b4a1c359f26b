//! The ways in which a [`Ctr`](crate::Ctr) stream counts.

use lwc_simd::Endian;

/// How the counter is laid out in its block.
pub trait Flavor: Copy + sealed::Sealed {
    /// The name of the stream's type.
    const NAME: &'static str;
    /// The counter's byte order, whatever the cipher's is.
    const ENDIAN: Endian;
    /// Whether the whole block counts, or only its less significant half.
    const WHOLE_BLOCK: bool;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Be {}
    impl Sealed for super::Le {}
    impl Sealed for super::HalfLe {}
}

/// The flavor of [`CtrBe`](crate::CtrBe).
#[derive(Clone, Copy, Debug)]
pub enum Be {}

/// The flavor of [`CtrLe`](crate::CtrLe).
#[derive(Clone, Copy, Debug)]
pub enum Le {}

/// The flavor of [`CtrHalfLe`](crate::CtrHalfLe).
#[derive(Clone, Copy, Debug)]
pub enum HalfLe {}

impl Flavor for Be {
    const NAME: &'static str = "CtrBe";
    const ENDIAN: Endian = Endian::Big;
    const WHOLE_BLOCK: bool = true;
}

impl Flavor for Le {
    const NAME: &'static str = "CtrLe";
    const ENDIAN: Endian = Endian::Little;
    const WHOLE_BLOCK: bool = true;
}

impl Flavor for HalfLe {
    const NAME: &'static str = "CtrHalfLe";
    const ENDIAN: Endian = Endian::Little;
    const WHOLE_BLOCK: bool = false;
}
