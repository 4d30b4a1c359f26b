//! XTS.

use crate::case::Case;
use lwc_modes::Xts;
use lwc_speck::be::Speck128_128;

pub fn xts(case: &Case) {
    if (case.cipher, case.order) != ("speck128/128", "be") {
        case.unknown();
    }
    let (data_key, tweak_key) = case.key.split_at(case.key.len() / 2);
    let tweak = case.array(&case.iv);
    let disk = Xts::<Speck128_128>::new(&case.array(data_key), &case.array(tweak_key)).unwrap();
    case.assert_both_ways(
        |sector| disk.encrypt(&tweak, sector).unwrap(),
        |sector| disk.decrypt(&tweak, sector).unwrap(),
    );
}
