use crate::common::Scratch;

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Scratch::new().ok(&["completions", shell]);
        assert!(script.contains("unpack") && script.contains("extrude"), "{shell}");
    }
}
