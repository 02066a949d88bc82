//! Keeps the table in `docs/rules.md` true.

use tankyard_runtime::Rules;

#[test]
fn the_manual_lists_every_rule_as_it_is() {
    let mut tables = String::new();
    for group in Rules::ALL.chunk_by(|a, b| a.group == b.group) {
        tables +=
            &format!("\n### {}\n\n| rule | default | range | meaning |\n|---|---|---|---|\n", group[0].group.name());
        for rule in group {
            let default = format!("{} {}", rule.default, rule.unit);
            tables +=
                &format!("| `{}` | {} | {} to {} | {} |\n", rule.name, default.trim(), rule.min, rule.max, rule.help);
        }
    }
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md")).unwrap();
    assert!(manual.replace("\r\n", "\n").ends_with(&tables), "docs/rules.md should end with:\n{tables}");
}
