//! One HTML file that replays some searches side by side.

use super::Replay;
use super::names::Names;
use super::slide::Slide;
use super::view::WIDTH;
use super::view::heat::HeatMap;
use crate::draw;
use crate::report::web;
use anyhow::Result;
use dokubench_solvers::format::Entry;
use minijinja::context;
use serde_json::json;

/// The page opens at `first_step`, unless its address names another.
pub(crate) fn html(
    entry: &Entry,
    subtitle: &str,
    replays: &mut [Replay<'_>],
    first_step: usize,
) -> Result<String> {
    let names = Names { layout: entry.puzzle().layout(), alphabet: entry.alphabet() };
    let hottest = replays.iter().flat_map(|replay| &replay.heat).copied().max().unwrap_or(0);
    let (mut panels, mut players) = (Vec::new(), Vec::new());
    for replay in replays.iter_mut() {
        let slide = Slide::of(replay);
        let drawn = slide.zip(replay.pictures.as_ref()).map(|(slide, pictures)| {
            let branching: Vec<_> = replay.steps.iter().map(|step| &step.branching).collect();
            players.push(json!({
                "label": replay.label,
                "film": pictures.film,
                "slide": slide.template(),
                "branching": branching,
            }));
            let grid = &pictures.grid;
            let (size, markup) = (grid.size(), grid.markup());
            let lines: Vec<String> =
                slide.sentence.iter().map(|line| line.element("span")).collect();
            context! {
                grid => context! { size, markup },
                sentence => lines.join(" "),
                views => pictures.views,
                heat => HeatMap::of(&replay.heat, hottest, names),
            }
        });
        let Replay { label, totals, account, encoding, is_local, .. } = &*replay;
        let has_heat = replay.heat.iter().any(|&count| count > 0);
        panels.push(context! { label, totals, account, encoding, is_local, has_heat, drawn });
    }
    let last_step = replays.iter().filter_map(Replay::last_step).max();
    let least_width =
        replays.iter().find_map(|replay| Some(replay.pictures.as_ref()?.grid.least_size()));
    let style = [web::PAGE_STYLE, draw::STYLE, include_str!("../../web/explain.css")].concat();
    let script = [
        include_str!("../../web/player.js"),
        include_str!("../../web/trials.js"),
        include_str!("../../web/save.js"),
        include_str!("../../web/explain.js"),
    ]
    .concat();
    let data = json!({ "players": players, "first_step": first_step });
    let view_width = WIDTH;
    let context =
        context! { subtitle, panels, last_step, least_width, view_width, data, style, script };
    web::render(include_str!("../../web/explain.html"), context)
}
