//! A SAT solver that reads DIMACS. To count, it is run again with each solution ruled out.

use super::Runner;
use anyhow::Result;
use dokubench_solvers::cnf::{Cnf, Encoding};
use dokubench_solvers::{Puzzle, validate};
use std::fs;

pub(super) fn solve(
    runner: &mut Runner<'_>,
    encoding: Encoding,
    puzzle: &Puzzle,
    limit: u64,
) -> Result<Vec<Vec<u8>>> {
    let (mut cnf, mut grids) = (Cnf::new(puzzle, encoding), Vec::new());
    let (formula_file, model_file) = (runner.path("formula.cnf"), runner.path("model.txt"));
    while (grids.len() as u64) < limit {
        let mut formula = Vec::new();
        cnf.write_dimacs(&mut formula)?;
        if runner.has_slot("{cnf}") {
            fs::write(&formula_file, std::mem::take(&mut formula))?;
        }
        let writes_model = runner.has_slot("{model}");
        if writes_model {
            fs::write(&model_file, "")?;
        }
        let slots = [("{cnf}", &*formula_file), ("{model}", &model_file)];
        let read = |output: &str| {
            if writes_model {
                model_in(&fs::read_to_string(&model_file).ok()?)
            } else {
                model_in(output)
            }
        };
        let Some(model) = runner.run(&slots, &formula, read)? else { break };
        let grid = cnf.grid_of(model);
        // The verdict on a bad or repeated grid is the judge's; we only must not go on for ever.
        let is_sound = validate::check_solution(puzzle, &grid).is_ok() && !grids.contains(&grid);
        grids.push(grid);
        if !is_sound {
            break;
        }
        cnf.exclude(&grids[grids.len() - 1]);
    }
    Ok(grids)
}

/// The answer in the SAT competition's form, or minisat's: a model, or `None` for unsatisfiable.
fn model_in(output: &str) -> Option<Option<Vec<i64>>> {
    let mut lines = output.lines().map(|line| line.trim().trim_start_matches("s "));
    if lines
        .find(|line| matches!(*line, "SAT" | "SATISFIABLE" | "UNSAT" | "UNSATISFIABLE"))?
        .starts_with('U')
    {
        return Some(None);
    }
    let numbers = |line: &str| {
        line.trim_start_matches('v').split_whitespace().map(|word| word.parse().ok()).collect()
    };
    let model: Vec<i64> = lines.filter_map(numbers).flat_map(|line: Vec<i64>| line).collect();
    (!model.is_empty()).then_some(Some(model))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_of_answer_are_read() {
        assert_eq!(
            model_in("c 7\ns SATISFIABLE\nv 1 -2\nc 9\nv 3 0\n"),
            Some(Some(vec![1, -2, 3, 0]))
        );
        assert_eq!(model_in("SAT\n1 -2 0\n"), Some(Some(vec![1, -2, 0])));
        assert_eq!(model_in("s UNSATISFIABLE\n"), Some(None));
        assert_eq!((model_in("SATISFIABLE\n"), model_in("s UNKNOWN\n")), (None, None));
    }
}
