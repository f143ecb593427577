//! `history` over the commits of a repository.

use crate::common::repository::{scripted, set_time};
use serde_json::{Value, json};

#[test]
fn history_is_ordered_by_commit_and_exports_its_last_run() {
    let repository = scripted();
    repository.write(".gitignore", "built.sh");
    let first = repository.commit("First");
    set_time(&repository, "1500");
    let second = repository.commit("Second <script>");
    let run = |commit: &str, out: &str| {
        repository
            .shell(&format!(
                "git checkout -q {commit}; dokubench run --no-report study.toml --rounds 2 --out ../{out}"
            ))
            .exits(0)
    };
    run(&second, "a");
    run(&first, "b");
    let rows: Value = serde_json::from_str(
        &repository.0.run("history a b --format json --out trend").exits(0).stdout,
    )
    .unwrap();
    assert_eq!(
        json!([rows[0]["commit"], rows[1]["commit"], rows[1]["shifts"]]),
        json!([first, second, ["time +50.0%"]])
    );

    let page = repository.0.read("trend/history.html");
    assert!(
        page.contains(&second[..10])
            && page.contains("Second &lt;script&gt;")
            && page.contains("src=\"data:image")
    );
    let read = |name: &str| {
        serde_json::from_str::<Value>(&repository.0.read(&format!("trend/{name}.json"))).unwrap()
    };
    let series = "mine on minimal-v1";
    assert_eq!(
        read("github-action-benchmark")[0],
        json!({ "name": format!("{series}: time"), "unit": "ns", "value": 1500.0 })
    );
    assert_eq!(read("bencher")[series][0]["measures"]["latency"], json!({ "value": 1500.0 }));
    assert_eq!(read("bencher-v0")[series]["latency"], json!({ "value": 1500.0 }));
}
