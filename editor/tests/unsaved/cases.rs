//! Each known way for a level to leave the list, and for the disk to change under a recovery copy.

use super::*;

/// The level marked `mine` is off the list, yet unsaved, recovered after a kill, and written by Save.
#[track_caller]
fn assert_kept_as_removed_work(mut desk: Desk) {
    assert!(desk.workspace().is_dirty());
    assert_eq!(desk.removed_names(), ["mine"]);
    let files = desk.workspace().files().to_vec();
    desk.kill();
    assert!(desk.recover());
    assert_eq!(desk.removed_names(), ["mine"]);
    desk.workspace().save().unwrap();
    assert!(desk.is_on_disk("p", "mine") && !desk.workspace().is_dirty());
    assert_eq!(open(desk.dir.path("p")).files(), files);
}

#[test]
fn a_level_that_a_second_editor_removes_keeps_its_changes() {
    let mut desk = Desk::project();
    desk.mark("mine");
    let mut second = open(desk.dir.path("p"));
    second.remove_level();
    second.save().unwrap();
    desk.workspace().sync();
    assert_eq!(desk.names(), ["b", "c"]);
    assert_kept_as_removed_work(desk);
}

#[test]
fn a_level_that_is_removed_keeps_its_changes() {
    for has_manifest in [true, false] {
        let mut desk = Desk::new(has_manifest, "p");
        desk.mark("mine");
        desk.run(&[REMOVE_LEVEL]);
        assert_kept_as_removed_work(desk);
    }
}

#[test]
fn a_level_whose_adding_is_undone_keeps_its_changes() {
    for has_manifest in [true, false] {
        let mut desk = Desk::new(has_manifest, "p");
        desk.run(&[ADD_LEVEL]);
        desk.mark("mine");
        desk.run(&[PREVIOUS_LEVEL, UNDO]);
        assert_kept_as_removed_work(desk);
    }
}

#[test]
fn a_lone_map_with_removed_work_is_saved_as_a_project_and_is_a_map_again_once_that_is_discarded() {
    let mut desk = Desk::new(false, "p/a.ron");
    desk.run(&[ADD_LEVEL]);
    desk.mark("mine");
    desk.run(&[PREVIOUS_LEVEL, UNDO]);
    assert!(desk.workspace().is_dirty() && desk.workspace().needs_home());
    desk.workspace().discard_removed_work();
    assert!(!desk.workspace().is_dirty() && !desk.workspace().needs_home());

    desk.run(&[REDO, UNDO, PREVIOUS_LEVEL, UNDO]);
    desk.editor.workspace.save_as(&desk.dir.guard(), &desk.dir.path("q")).unwrap();
    assert!(desk.is_on_disk("q", "mine"));
}

#[test]
fn a_level_that_leaves_the_list_unchanged_is_not_asked_about() {
    let mut desk = Desk::project();
    desk.run(&[ADD_LEVEL, UNDO]);
    std::fs::remove_file(desk.dir.path("p/b.ron")).unwrap();
    desk.workspace().sync();
    desk.dir.write("p/pack.ron", manifest(&["a.ron", "c.ron"]));
    desk.workspace().sync();
    assert!(!desk.workspace().is_dirty());
}

#[test]
fn removed_work_can_be_put_back() {
    let mut desk = Desk::project();
    desk.mark("mine");
    desk.run(&[REMOVE_LEVEL]);
    desk.workspace().list_levels(vec!["a.ron".to_owned()]);
    assert_eq!((desk.names(), desk.editor.workspace.current_file()), (vec!["b", "c", "mine"], "a.ron"));
}

#[test]
fn changes_follow_a_file_that_is_renamed_outside() {
    type Step = fn(&mut Desk);
    let rename: Step = |desk| desk.rename("p/b.ron", "p/new.ron");
    let list: Step = |desk| _ = desk.dir.write("p/pack.ron", manifest(&["a.ron", "new.ron", "c.ron"]));
    let sync: Step = |desk| desk.workspace().sync();
    let (kill, recover): (Step, Step) = (Desk::kill, |desk| assert!(desk.recover()));
    for (has_manifest, steps) in [
        (true, &[rename, list, sync][..]),
        (true, &[rename, sync, list, sync]),
        (true, &[list, sync, rename, sync]),
        (true, &[kill, rename, list, recover]),
        (false, &[rename, sync]),
    ] {
        let mut desk = Desk::new(has_manifest, "p");
        desk.run(&[NEXT_LEVEL]);
        desk.mark("mine");
        for step in steps {
            step(&mut desk);
        }
        assert!(desk.workspace().is_dirty() && desk.names().contains(&"mine") && desk.names().len() == 3);
        desk.workspace().save().unwrap();
        assert!(desk.dir.read("p/new.ron").contains("mine") && !desk.dir.path("p/b.ron").exists());
        assert_eq!(desk.dir.path("p/pack.ron").exists(), has_manifest);
    }
}

#[test]
fn a_project_is_recovered_whole_though_its_own_file_has_a_typo() {
    let mut desk = Desk::project();
    desk.run(&[NEXT_LEVEL]);
    desk.mark("mine");
    desk.kill();
    desk.dir.write("p/pack.ron", "Project(format: 1, levles: [])");
    assert!(desk.recover());
    assert_eq!((desk.names(), desk.editor.workspace.current_file()), (vec!["a", "mine", "c"], "b.ron"));
    assert!(desk.workspace().why_unreadable("pack.ron").unwrap().contains("pack.ron:1:"));

    assert!(desk.workspace().save().is_err());
    assert!(desk.dir.read("p/b.ron").contains("mine") && desk.dir.read("p/pack.ron").contains("levles"));
    desk.dir.write("p/pack.ron", manifest(&["c.ron", "b.ron"]));
    desk.workspace().sync();
    assert!(desk.names() == ["c", "mine"] && desk.workspace().conflicts().is_empty());
}

#[test]
fn a_copy_of_an_earlier_format_is_recovered_into_a_project_with_a_typo() {
    let mut desk = Desk::project();
    let (folder, text, base) = (desk.dir.path("p"), level("mine"), level("b"));
    let copy = format!(
        r#"(format: 2, title: "p", home: Project({folder:?}), current: "b.ron", outline: None,
            levels: [(file: "b.ron", text: {text:?}, base: Some({base:?}))])"#
    );
    desk.dir.write("recovery/1.ron", copy);
    desk.dir.write("p/pack.ron", "Project(");
    assert!(desk.recover());
    assert_eq!(
        (desk.names(), desk.editor.workspace.conflicts()),
        (vec!["a", "mine", "c"], vec!["pack.ron".to_owned()])
    );
}

#[test]
fn a_lone_map_is_recovered_in_its_place_though_its_file_has_a_typo() {
    let mut desk = Desk::new(false, "p/a.ron");
    desk.mark("mine");
    desk.kill();
    desk.dir.write("p/a.ron", "Map(");
    assert!(desk.recover() && !desk.workspace().needs_home());
    assert_eq!((desk.names(), desk.editor.workspace.conflicts()), (vec!["mine"], vec!["a.ron".to_owned()]));
}

#[test]
fn a_file_that_is_only_saved_in_another_form_is_no_conflict() {
    let mut desk = Desk::project();
    desk.mark("mine");
    let utf16 = format!("\u{feff}{}\r\n", level("a")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    desk.dir.write("p/a.ron", utf16);
    desk.workspace().sync();
    desk.kill();
    assert!(desk.recover());
    desk.workspace().save().unwrap();
    assert!(desk.is_on_disk("p", "mine"));
}

#[test]
fn a_map_that_is_added_to_a_plain_folder_is_saved_as_a_level() {
    for is_killed in [false, true] {
        let mut desk = Desk::new(false, "p");
        desk.run(&[REMOVE_LEVEL, MOVE_LEVEL_LATER]);
        desk.dir.write("p/d.ron", level("d"));
        if is_killed {
            desk.kill();
            assert!(desk.recover());
        }
        desk.workspace().save().unwrap();
        assert_eq!(open(desk.dir.path("p")).files(), ["c.ron", "b.ron", "d.ron"]);
    }
    let mut desk = Desk::new(false, "p");
    desk.dir.write("p/ab.ron", level("ab"));
    desk.workspace().sync();
    assert!(desk.names() == ["a", "ab", "b", "c"] && !desk.workspace().is_dirty());
}

#[test]
#[cfg(unix)]
fn a_change_is_noticed_though_the_file_keeps_its_length_and_its_date() {
    let mut desk = Desk::project();
    for name in ["x", "y"] {
        let file = std::fs::File::options().write(true).open(desk.dir.write("p/new", level(name))).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        desk.rename("p/new", "p/a.ron");
        desk.workspace().sync();
        desk.workspace().sync();
        assert_eq!(desk.names()[0], name);
    }
}

#[test]
fn a_workspace_can_be_opened_on_another_thread() {
    let desk = Desk::project();
    let path = desk.dir.path("p");
    assert_eq!(std::thread::spawn(|| open(path)).join().unwrap().files().len(), 3);
}

#[test]
fn a_level_whose_file_is_missing_does_not_stop_save_as() {
    let mut desk = Desk::project();
    std::fs::remove_file(desk.dir.path("p/b.ron")).unwrap();
    desk.editor.replace(open(desk.dir.path("p")));
    desk.mark("mine");
    desk.editor.workspace.save_as(&desk.dir.guard(), &desk.dir.path("q")).unwrap();
    assert!(desk.is_on_disk("q", "mine") && desk.workspace().document("b.ron").broken().unwrap().contains("b.ron"));
}

#[test]
fn a_map_that_was_unlisted_elsewhere_is_still_offered_after_a_kill() {
    let mut desk = Desk::project();
    desk.mark("mine");
    desk.dir.write("p/pack.ron", manifest(&["a.ron", "b.ron"]));
    desk.workspace().sync();
    desk.kill();
    assert!(desk.recover());
    assert_eq!(desk.workspace().unlisted_maps(), ["c.ron"]);
}
