//! Turns row numbers into public IDs that show neither order nor count, and back.

use lwc_modes::{Ids, IntegerCipher, cipher::KeyInit};
use lwc_speck::{Speck64_128, Speck128_128};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    // Real keys are random. `Ids` can share one, since each table has a tweak of its own.
    let any_u64 = Speck64_128::new(&[0x11; 16].into());
    let key = [0x22; 16].into();
    let users = Ids::<Speck128_128>::new(&key, 1 << 53, b"users")?;
    let tickets = Ids::<Speck128_128>::new(&key, 1_000_000, b"tickets")?;

    println!("row  any u64           exact in JSON     six digits");
    for row in 1..=5 {
        let token = any_u64.encrypt_u64(row);
        let (user, ticket) = (users.encrypt(row.into())?, tickets.encrypt(row.into())?);
        println!("{row:3}  {token:016x}  {user:16}  {ticket:06}");
        assert_eq!(any_u64.decrypt_u64(token), row);
        assert_eq!([users.decrypt(user)?, tickets.decrypt(ticket)?], [row.into(); 2]);
    }

    let mut all = Vec::from_iter(0..1_000_000);
    tickets.encrypt_all(&mut all)?;
    all.sort_unstable();
    all.dedup();
    println!("a million rows give {} different tickets", all.len());
    Ok(())
}
