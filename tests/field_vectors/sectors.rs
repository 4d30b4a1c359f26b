//! XTS: ours, and the `xts-mode` crate's for a sector that is not whole blocks.

use crate::adapter::Adapter;
use crate::case::Case;
use cipher::consts::U16;
use lwc_modes::Xts;
use lwc_speck::be::Speck128_128;
use xts_mode::Xts128;

pub fn xts(case: &Case) {
    if (case.cipher, case.order) != ("speck128/128", "be") {
        case.unknown();
    }
    let (data_key, tweak_key) = case.key.split_at(case.key.len() / 2);
    let tweak = case.array(&case.iv);

    if case.plaintext.len().is_multiple_of(16) {
        let disk = Xts::<Speck128_128>::new(&case.array(data_key), &case.array(tweak_key)).unwrap();
        case.assert_both_ways(
            |sector| disk.encrypt(&tweak, sector).unwrap(),
            |sector| disk.decrypt(&tweak, sector).unwrap(),
        );
    } else {
        let keyed = |key| Adapter::<U16>::new(case.row.entry().with_key(key).unwrap());
        let disk = Xts128::new(keyed(data_key), keyed(tweak_key));
        case.assert_both_ways(
            |sector| disk.encrypt_sector(sector, tweak),
            |sector| disk.decrypt_sector(sector, tweak),
        );
    }
}
