//! All that `encrypt` and `decrypt` must be told, apart from the key. `identify` prints one.

use crate::{hex::Hex, key, padding::Padding};
use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use lwc_ciphers::Endian;
use lwc_ciphers::runtime::{AnyCipher, Conventions, Mode, Suite, VariantInfo, parse_order};
use std::fmt;

#[derive(Args, Clone, PartialEq)]
pub struct Recipe {
    /// A variant, such as speck64/128 or TWINE-80
    #[arg(long, short, value_parser = VariantInfo::find)]
    pub cipher: &'static VariantInfo,
    /// The cipher's byte order, le or be [default: le for Speck and Simon, be for Simeck and TWINE]
    #[arg(long, value_parser = parse_order)]
    pub order: Option<Endian>,
    /// ecb, cbc, cfb, ofb, ctr-be, ctr-le, ctr-half-le, xts, eax or ocb. Only the last two detect changes
    #[arg(long, short)]
    pub mode: Mode,
    /// The IV, first counter block, nonce or tweak. Never encrypt twice with the same one
    #[arg(long, value_name = "HEX", visible_alias = "nonce")]
    pub iv: Option<Hex>,
    /// The ciphertext starts with its IV: one block, or 12 bytes for ocb
    #[arg(long)]
    pub iv_in_front: bool,
    /// For ecb and cbc
    #[arg(long, default_value = "none", ignore_case = true)]
    pub padding: Padding,
    /// For xts: the tweak goes up by one after this many bytes [default: the input is one sector]
    #[arg(long, value_name = "BYTES")]
    pub sector_size: Option<usize>,
    /// For eax and ocb: the bytes of the tag, which follows the ciphertext [default: one block]
    #[arg(long, value_name = "BYTES")]
    pub tag_size: Option<usize>,
    /// For eax and ocb: what the tag covers besides the message
    #[arg(long, value_name = "HEX", visible_alias = "aad")]
    pub associated_data: Option<Hex>,
    /// The key's words come in the opposite order
    #[arg(long, help_heading = "Conventions")]
    pub reverse_key_words: bool,
    /// The two halves of each block trade places
    #[arg(long, help_heading = "Conventions")]
    pub swap_halves: bool,
    /// For TWINE: the two halves of each byte trade places, in the key too
    #[arg(long, help_heading = "Conventions")]
    pub swap_nibbles: bool,
    /// Go past the amount of data that is safe for the cipher's block
    #[arg(long)]
    pub no_data_limit: bool,
}

/// The byte order that was asked for, or else the family's usual one.
pub fn order_of(variant: &VariantInfo, asked: Option<Endian>) -> Endian {
    asked.unwrap_or(variant.orders[0])
}

impl Recipe {
    /// A suite, with nothing else set.
    pub fn of(suite: Suite) -> Self {
        let conventions = suite.conventions();
        Self {
            cipher: suite.variant(),
            order: Some(suite.order()),
            mode: suite.mode(),
            iv: None,
            iv_in_front: false,
            padding: Padding::None,
            sector_size: None,
            tag_size: None,
            associated_data: None,
            reverse_key_words: conventions.reversed_key_words,
            swap_halves: conventions.swapped_halves,
            swap_nibbles: conventions.swapped_nibbles,
            no_data_limit: false,
        }
    }

    /// The cipher under `key`, if the options fit it and each other.
    pub fn keyed(&self, key: &[u8]) -> Result<AnyCipher> {
        let (mode, block_size) = (self.mode, self.cipher.block_size);
        let suite = Suite::new(self.cipher, order_of(self.cipher, self.order), mode)?
            .with_conventions(Conventions {
                reversed_key_words: self.reverse_key_words,
                swapped_halves: self.swap_halves,
                swapped_nibbles: self.swap_nibbles,
            })?;
        for (option, is_given, applies) in [
            ("--iv", self.iv.is_some(), mode != Mode::Ecb),
            ("--iv-in-front", self.iv_in_front, mode != Mode::Ecb),
            ("--padding", self.padding != Padding::None, mode.needs_whole_blocks()),
            ("--sector-size", self.sector_size.is_some(), mode == Mode::Xts),
            ("--tag-size", self.tag_size.is_some(), mode.has_tag()),
            ("--associated-data", self.associated_data.is_some(), mode.has_tag()),
        ] {
            ensure!(applies || !is_given, "{mode} takes no {option}");
        }
        if let Some(size) =
            self.sector_size.filter(|size| !(block_size..=block_size << 20).contains(size))
        {
            bail!("a sector has {block_size} to {} bytes, not {size}", block_size << 20);
        }
        if let Some(size) = self.tag_size.filter(|size| !suite.tag_sizes().contains(size)) {
            bail!("a tag has 4 to {block_size} bytes, not {size}");
        }
        let user = format!(
            "{}{}",
            self.cipher,
            if mode == Mode::Xts { " in xts, which has two keys," } else { "" }
        );
        key::check_size(key, &user, [suite.key_size()])?;
        Ok(if self.no_data_limit {
            AnyCipher::without_data_limit(suite, key)
        } else {
            AnyCipher::new(suite, key)
        }?)
    }

    /// The bytes of an IV in front of the ciphertext.
    pub fn usual_iv_size(&self) -> usize {
        if self.mode == Mode::Ocb { 12 } else { self.cipher.block_size }
    }

    pub fn tag_size(&self) -> usize {
        self.tag_size.unwrap_or(self.cipher.block_size)
    }

    pub fn associated_data(&self) -> &[u8] {
        self.associated_data.as_ref().map_or(&[], |data| &data.0)
    }
}

/// The arguments that give this recipe.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn with(option: &str, value: Option<impl fmt::Display>) -> Option<String> {
            Some(format!("{option} {}", value?))
        }
        let flag = |option: &str, is_set: bool| is_set.then(|| option.to_owned());
        let padding = self.padding.to_possible_value().filter(|_| self.padding != Padding::None);
        let arguments = [
            with("--cipher", Some(self.cipher.to_string().to_lowercase())),
            with("--order", self.order),
            with("--mode", Some(self.mode)),
            with("--iv", self.iv.as_ref()),
            flag("--iv-in-front", self.iv_in_front),
            with("--padding", padding.as_ref().map(|padding| padding.get_name())),
            with("--sector-size", self.sector_size),
            with("--tag-size", self.tag_size),
            with("--associated-data", self.associated_data.as_ref()),
            flag("--reverse-key-words", self.reverse_key_words),
            flag("--swap-halves", self.swap_halves),
            flag("--swap-nibbles", self.swap_nibbles),
            flag("--no-data-limit", self.no_data_limit),
        ];
        f.write_str(&Vec::from_iter(arguments.into_iter().flatten()).join(" "))
    }
}
