//! Small files from other editors. `cases.json` gives each one's arguments, its right reading and the reason.

use crate::common::{Scratch, repo};
use serde_json::Value;

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

#[test]
fn each_sample_reads_as_its_author_saw_it() {
    let (dir, folder) = (Scratch::new(), repo("editor/tests/samples/maps"));
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap();
    assert!(cases.len() >= 24);
    for case in cases {
        let file = folder.join(case["file"].as_str().unwrap());
        let args: Vec<_> = ["info", "--json", file.to_str().unwrap()].into_iter().chain(texts(&case["args"])).collect();
        if case["refused"].is_array() {
            let error = dir.fails(1, &args).replace(file.to_str().unwrap(), "");
            assert!(texts(&case["refused"]).any(|word| error.contains(word)), "{}: {error}", case["name"]);
        } else {
            let info: Value = serde_json::from_str(&dir.ok(&args)).unwrap();
            for key in ["quarters", "spawns"] {
                assert_eq!(info[key], case[key], "{}: {}", case["name"], case["why"]);
            }
        }
    }
}
