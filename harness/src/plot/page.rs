//! Lays out the title, warnings, legend and notes around the data, so that none of them overlap.

use super::FigureFormat;
use super::axis::Axis;
use super::canvas::{self, Canvas, GREY, LINE_HEIGHT, Point, Type};
use super::panel::{BOTTOM_ROOM, MARGIN, Panel};
use super::style::Style;
use crate::analysis::{Results, SolverResults};
use crate::ordering::distinct;
use crate::verify::Status;
use crate::{text, units};
use plotters::style::RGBColor;

const ALARM: RGBColor = RGBColor(178, 24, 43);
const KEY_WIDTH: i32 = 50;
const TITLE_HEIGHT: i32 = 54;
const GAP: i32 = 18;

#[derive(Clone)]
pub(crate) struct Drawing {
    pub(crate) svg: String,
    /// The title and the notes, whether or not they are drawn.
    pub(crate) caption: String,
}

#[derive(Default)]
pub(crate) struct Page {
    format: FigureFormat,
    title: String,
    warnings: Vec<String>,
    legend: Vec<(Style, String)>,
    notes: Vec<String>,
    method: String,
}

impl Page {
    /// Returns a page with the warnings and notes that every figure of these results must carry.
    pub(crate) fn new(title: &str, results: &Results, format: FigureFormat) -> Self {
        let mut warnings = Vec::new();
        let mut warn = |words: &str, applies: fn(&SolverResults) -> bool| {
            let names: Vec<&str> =
                results.solvers.iter().filter(|s| applies(s)).map(|s| &*s.name).collect();
            if !names.is_empty() {
                warnings.push(format!("{words}: {}", names.join(", ")));
            }
        };
        warn("Left out for wrong answers", SolverResults::is_wrong);
        warn("Not ranked because of a crash or unreadable output", |s| {
            s.is_faulty() && !s.is_wrong()
        });
        warn("Given no verdict because of an implausible clock", |s| s.clock_doubt.is_some());
        if !results.cap.is_limit && results.shows_cap() {
            let cause = results.metric.words("Solves that ran out of trials", "Unsolved instances");
            warnings.push(format!(
                "{cause} count at {} as a penalty, which is not a measurement.",
                results.cap_name()
            ));
        }
        if results.has_mixed_metric() {
            warnings.push(format!(
                "These solvers mean different things by {}, so do not compare them.",
                results.metric.noun()
            ));
        }
        if !results.is_finished() {
            warnings.push("This run is unfinished.".into());
        }
        let mut page = Self { format, warnings, ..Self::plain(title, method(results, false)) };
        if !results.batch_solvers.is_empty() {
            page.note("Batch programs are not drawn, because they are not timed on each puzzle.");
        }
        if !results.uncounted.is_empty() {
            page.note(format!(
                "There is no count of {} for {}.",
                results.metric.noun(),
                results.uncounted.join(", ")
            ));
        }
        page
    }

    /// A page for a figure that shows each seed's run, and so takes no median over seeds.
    pub(crate) fn of_runs(title: &str, results: &Results, format: FigureFormat) -> Self {
        Self {
            method: method(results, results.seeds().is_some()),
            ..Self::new(title, results, format)
        }
    }

    pub(crate) fn plain(title: &str, method: String) -> Self {
        Self { title: title.into(), method, ..Self::default() }
    }

    pub(crate) fn width(&self) -> i32 {
        self.format.width()
    }

    /// The height of the body when it is one panel. A narrow page is taller in proportion to its
    /// width.
    pub(crate) fn full_height(&self) -> i32 {
        (self.width() * 3 / 4).min(1100).max(self.width() / 2)
    }

    /// Adds a name to the legend, with any remarks in brackets.
    pub(crate) fn key(&mut self, style: Style, name: &str, remarks: &[String]) {
        let mut entry = text::shorten(name, 48);
        if !remarks.is_empty() {
            entry += &format!(" ({})", remarks.join(", "));
        }
        self.legend.push((style, entry));
    }

    /// Adds a solver to the legend, with how many instances it did not solve, and why.
    pub(crate) fn list(&mut self, solver: &SolverResults, results: &Results) {
        let failures = Status::ALL
            .into_iter()
            .filter(|status| !status.is_solved())
            .filter_map(|status| status.describe(solver.count(status)));
        self.key(Style::of(solver, results), &solver.name, &failures.collect::<Vec<_>>());
    }

    /// Adds a sentence below the figure, ahead of the method.
    pub(crate) fn note(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }

    /// Draws a page whose body is one panel, with these axes and titles.
    pub(crate) fn chart(
        &self,
        x: (Axis, &str),
        y: (Axis, &str),
        plot: &dyn Fn(&Panel<'_, '_>),
    ) -> Drawing {
        self.draw(self.full_height(), &|canvas, top| {
            let panel = Panel::across(canvas, top, self.full_height() - BOTTOM_ROOM, x.0, y.0);
            panel.draw_axes(Some(x.1), y.1);
            plot(&panel);
        })
    }

    /// Draws the page, and calls `body` with the top of a strip, `height` units high, in which to
    /// draw the data. Warnings are drawn even on a bare page (one without title and notes).
    pub(crate) fn draw(&self, height: i32, body: &dyn Fn(&Canvas<'_>, i32)) -> Drawing {
        let room = self.width() - 2 * MARGIN;
        let unless_bare = |text: &str, setting: Type| {
            if self.format.is_bare { Vec::new() } else { setting.wrap(text, room) }
        };
        let title = unless_bare(&self.title, Type::TITLE);
        let warnings: Vec<String> =
            self.warnings.iter().flat_map(|text| Type::BODY.wrap(text, room)).collect();
        let remarks = self.notes.join(" ");
        let notes = [&remarks, &self.method].map(|text| unless_bare(text, Type::SMALL)).concat();
        let (legend, legend_height) = self.place_legend();

        let warnings_top =
            MARGIN + title.len() as i32 * TITLE_HEIGHT + if title.is_empty() { 0 } else { GAP };
        let legend_top = warnings_top + warnings.len() as i32 * LINE_HEIGHT;
        let top = legend_top + legend_height + GAP;
        let notes_top = top + height;
        let bottom = notes_top + notes.len() as i32 * LINE_HEIGHT + MARGIN / 2;
        let svg = canvas::svg(self.width(), bottom, |canvas| {
            let write = |lines: &[String], (x, top): Point, pitch: i32, setting: Type| {
                for (line, row) in lines.iter().zip(0..) {
                    canvas.text(line, (x, top + row * pitch + pitch / 2), setting);
                }
            };
            write(&title, (MARGIN, MARGIN), TITLE_HEIGHT, Type::TITLE);
            write(&warnings, (MARGIN, warnings_top), LINE_HEIGHT, Type::BODY.coloured(ALARM));
            for ((style, _), ((x, y), lines)) in self.legend.iter().zip(&legend) {
                canvas.marker((x + 20, legend_top + y + LINE_HEIGHT / 2), *style, 13, 1.0);
                write(lines, (x + KEY_WIDTH, legend_top + y), LINE_HEIGHT, Type::BODY);
            }
            body(canvas, top);
            write(&notes, (MARGIN, notes_top), LINE_HEIGHT, Type::SMALL.coloured(GREY));
        });
        let caption = text::one_line(&format!("{}. {remarks} {}", self.title, self.method));
        Drawing { svg, caption }
    }

    /// Places the legend entries from left to right. Returns the top left corner and the lines of
    /// text of each entry, and the height of the whole legend.
    fn place_legend(&self) -> (Vec<(Point, Vec<String>)>, i32) {
        let (mut x, mut y, mut bottom, mut placed) = (MARGIN, 0, 0, Vec::new());
        for (_, entry) in &self.legend {
            let lines = Type::BODY.wrap(entry, self.width() - 2 * MARGIN - KEY_WIDTH);
            let width =
                KEY_WIDTH + lines.iter().map(|line| Type::BODY.width(line)).max().unwrap_or(0);
            if x > MARGIN && x + width > self.width() - MARGIN {
                (x, y) = (MARGIN, bottom);
            }
            bottom = bottom.max(y + lines.len() as i32 * LINE_HEIGHT);
            placed.push(((x, y), lines));
            x += width + 2 * GAP;
        }
        (placed, bottom)
    }
}

fn method(results: &Results, pools_runs: bool) -> String {
    let study = results.study();
    let names = distinct((0..results.members.len()).map(|index| results.instance(index).corpus()));
    let corpora = match (&results.corpora[..], names.first()) {
        _ if names.len() != 1 => format!("{} corpora", names.len()),
        ([(name, _)], _) if results.view.group_by.is_none() => text::shorten(name, 60),
        (_, stored) => text::shorten(stored.unwrap_or(&""), 60),
    };
    let goal = study.limit.map_or("search for all solutions".into(), |limit| {
        format!("search for up to {}", text::counted(limit as usize, "solution"))
    });
    let trials = study
        .trials
        .map(|trials| format!(", and at most {}", text::counted(trials.get() as usize, "trial")));
    format!(
        "{} from {corpora}; {goal}; {}; time limit {}{}. {} {}",
        text::counted(results.members.len(), "instance"),
        if pools_runs {
            results.replicates()
        } else {
            format!("median{} of {}", results.metric.qualifier(), results.replicates())
        },
        units::time(study.timeout_ns as f64),
        trials.unwrap_or_default(),
        results.timing_note().unwrap_or_default(),
        results.extension_note().unwrap_or_default()
    )
}
