use crate::common::{Scratch, repo};
use tankyard::files::project::Project;

#[test]
fn a_new_map_is_the_starter_and_never_replaces_a_file() {
    let dir = Scratch::new();
    dir.ok(&["new", "a.ron"]);
    assert_eq!(dir.read("a.ron"), std::fs::read_to_string(repo("maps/examples/starter.ron")).unwrap());
    dir.write("a.ron", "mine");
    assert!(dir.fails(1, &["new", "a.ron"]).contains("already exists"));
    assert_eq!(dir.read("a.ron"), "mine");
}

#[test]
fn a_new_project_has_one_level_and_never_replaces_another() {
    let dir = Scratch::new();
    dir.ok(&["new", "My pack"]);
    let project = Project::open(&dir.path("My pack")).unwrap();
    assert_eq!(project.manifest.name, "My pack");
    assert_eq!(project.levels().remove(0).unwrap().map, tankyard::analysis::starter::map());
    assert!(dir.fails(1, &["new", "My pack"]).contains("already holds a project"));
}
