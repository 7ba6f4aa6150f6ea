use crate::stonehop;

#[test]
fn negative_positions_are_not_flags() {
    assert_eq!(stonehop("solve frog -2 -1 1 --brief").ok(), "true\n");
}
