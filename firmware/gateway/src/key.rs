//! The link's key, which the sensor has too.

/// **This key is public.** Give each device 16 random bytes of its own.
pub const KEY: [u8; 16] = *b"public demo key!";
