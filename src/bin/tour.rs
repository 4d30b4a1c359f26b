//! Checks every variant against its published vector, then encrypts this program with each family.

use lwc::{Counting, Direction, PUBLISHED};
use lwc_simd::{Backend, Endian};
use std::{env, error::Error, fs, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    println!("Published vectors");
    for vector in PUBLISHED {
        let entry = lwc::find(vector.name, Endian::Big).ok_or("a variant is missing")?;
        let cipher = entry.with_key(vector.key)?;
        let mut block = vector.plaintext.to_vec();
        cipher.block(Direction::Encrypt, &mut block);
        assert_eq!(block, vector.ciphertext, "{} encrypts wrongly", vector.name);
        cipher.block(Direction::Decrypt, &mut block);
        assert_eq!(block, vector.plaintext, "{} decrypts wrongly", vector.name);
        println!("  {:<13} ok", vector.name);
    }

    let original = fs::read(env::current_exe()?)?;
    println!(
        "\nThis executable ({} bytes) in counter mode, on {}",
        original.len(),
        Backend::active()
    );
    for name in ["Speck128/128", "Simon128/128", "Simeck64/128", "Twine128"] {
        let entry = lwc::find(name, Endian::Big).ok_or("a variant is missing")?;
        let cipher = entry.with_key(b"only for a demo!")?;
        let iv = vec![0; entry.block_size];
        let mut data = original.clone();
        let mut best = [0.0_f64; 2];
        for _ in 0..10 {
            for (speed, restored) in best.iter_mut().zip([false, true]) {
                let start = Instant::now();
                cipher.ctr(Counting::Be, &iv, data.as_mut_slice().into());
                *speed = speed.max(data.len() as f64 / start.elapsed().as_secs_f64() / 1e9);
                assert_eq!(data == original, restored, "{name} does not round-trip");
            }
        }
        println!("  {name:<13} encrypt {:5.2} GB/s   decrypt {:5.2} GB/s", best[0], best[1]);
    }
    Ok(())
}
