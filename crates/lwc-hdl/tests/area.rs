//! With its modules apart, no Simon64/128 core has more LUTs than its namesake in Wetzels and
//! Bokslag's paper.

use lwc_hdl::{Architecture, Core, Options, Schedule, Spec};

#[test]
#[ignore = "needs Yosys: run .ci/verilog"]
fn simon_is_no_larger_than_in_the_paper() {
    let paper = [
        (Architecture::Round, None, 32),
        (Architecture::Iterative, Some(Schedule::Cache), 353),
        (Architecture::Iterative, Some(Schedule::Ram), 329),
        (Architecture::Iterative, Some(Schedule::Separate), 328),
        (Architecture::Unrolled, None, 8096),
        (Architecture::OuterPipeline, None, 4096),
        (Architecture::MixedPipeline, None, 6459),
    ];
    for (architecture, schedule, limit) in paper {
        let options = Options { schedule, ..Options::default() };
        let core = Core::new(Spec::find("Simon64/128").unwrap(), architecture, options).unwrap();
        let luts = core.area().unwrap().luts;
        assert!((32..=limit).contains(&luts), "{} has {luts} LUTs", core.name());
    }
}
