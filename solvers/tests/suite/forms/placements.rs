//! A list of rows, columns and values is a puzzle only where it can be nothing else.

use super::read;

const LINE: &str = "1.....2..3.....4";
const LIST: &str = "[[0, 0, 1], [1, 2, 2], [2, 1, 3], [3, 3, 4]]";
const BARE: &str = "0,0,1\n1,2,2\n2,1,3\n3,3,4\n";
const NUMBERED: &str = "1,1,1,1\n1,2,3,2\n1,3,2,3\n1,4,4,4\n";
const FACTS: &str = "given(1,1,1). given(2,3,2).\ngiven(3,2,3).\n\ngiven(4,4,4).\n";

#[test]
fn it_may_count_from_either_end() {
    let values_from_zero = "0 0 0\n1 2 1\n2 1 2\n3 3 3\n";
    let turned = "# col row value\n0 0 1\n2 1 2\n1 2 3\n3 3 4\n";
    for text in [LIST, FACTS, turned, values_from_zero, &format!("clues = {LIST}")] {
        assert_eq!(read(text).puzzles, read(LINE).puzzles, "{text}");
    }
}

#[test]
fn a_data_frames_index_is_no_column() {
    for text in [
        ",row,col,value\n0,1,1,1\n1,2,3,2\n2,3,2,3\n3,4,4,4\n",
        ";r;c;v\n98;1;1;1\n99;2;3;2\n100;3;2;3\n101;4;4;4\n",
        "row,col,value,\n1.0,1.0,1.0,\n2.0,3.0,2.0,\n3.0,2.0,3.0,\n4.0,4.0,4.0,\n",
        "| | i | j | k |\n|--:|--:|--:|--:|\n|0|1|1|1|\n|1|2|3|2|\n|2|3|2|3|\n|3|4|4|4|\n",
        ",clue,colIndex,Row No\n0,1,1,1\n1,2,3,2\n2,3,2,3\n3,4,4,4\n",
        "   value  row  col\n0      1    0    0\n1      2    1    2\n2      3    2    1\n3      4    3    3\n",
    ] {
        assert_eq!(read(text).puzzles, read(LINE).puzzles, "{text}");
    }
}

#[test]
fn a_grids_labels_are_no_header_of_givens() {
    for labels in ["row,col1,col2,col3,col4", "row,A,B,C,D"] {
        let text = format!("{labels}\n1,1,0,0,0\n2,0,0,2,0\n3,0,3,0,0\n4,0,0,0,4\n");
        assert_eq!(read(&text).puzzles, read(LINE).puzzles, "{labels}");
    }
}

#[test]
fn a_sentence_is_no_header_of_givens() {
    for words in [
        "# rows, columns, boxes",
        "# row, column, digit",
        "Mind row and column",
        "Fill each row and column",
    ] {
        let text = format!("{words}\n1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4\n");
        assert_eq!(read(&text).puzzles, read(LINE).puzzles, "{words}");
    }
}

#[test]
fn a_given_may_be_commented_out() {
    assert_eq!(read(&format!("# 0,1,3\n{BARE}# 0,2,4\n")).puzzles, read(LINE).puzzles);
}

#[test]
fn a_move_beside_a_puzzle_is_no_given() {
    let text = format!("puzzle,row,col,value\n{LINE},1,2,3\n");
    assert_eq!(read(&text).puzzles, read(LINE).puzzles);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, cause) in [
        ("1 1 1\n2 3 2\n3 2 3\n3 3 4\n".into(), "from 0 or from 1"),
        (",0,0\n0,0,1\n1,2,2\n2,1,3\n3,3,4\n".into(), "this given lacks"),
        ("0,0,1\n1,2,2\n2,1,3\n3,3,4\n0,1,#N/A\n".into(), "this given lacks"),
        (format!("puzzle,row,col,value\n{NUMBERED}"), "drop the other columns"),
        ("r,c,v\n0,0,1\n1,2,2\n2,1,3\n3,3,4\n0,0,1,2\n".into(), "is not a row"),
        ("r,c,v\n0,0,1\n1,2,2\n2,1,3\n3,3,4\n0,1\n".into(), "is not a row"),
        (format!("r,c,v\n0,1\n{BARE}"), "is not a row"),
        (format!("r,c,v\n0,1,2,x\n{BARE}"), "is not a row"),
        (format!("0,1\n{BARE}"), "a given that lacks one"),
        (format!("Spalte,Zeile,Wert\n{BARE}"), "may be a header"),
        (format!("0 1 3 x\n{BARE}"), "a damaged given"),
        (format!("0,1,2\n{BARE}"), "may be a header"),
        (format!("{BARE}#REF!,#REF!,#REF!\n"), "this given lacks"),
        (format!("#N/A,1,3\n{BARE}"), "this given lacks"),
        (format!("{BARE}#N/A 1 3\n"), "this given lacks"),
        (format!("# id i j k\n{NUMBERED}"), "drop the other columns"),
        (format!(",row,col,value\n{NUMBERED}4,1,,2\n"), "is not a row"),
        ("row,col,value\n#N/A,1,2\n0,0,1\n1,2,2\n2,1,3\n3,3,4\n".into(), "is not a row"),
        (format!("{FACTS}given(1,1,2).\n"), "another value"),
        (format!("{FACTS}sum(1,2,3).\n"), "may state a rule"),
        (format!("less(1,1,1,2).\n{FACTS}"), "may state a rule"),
        (format!("{LIST}\n{LINE}\n"), "may be its rule"),
        (format!(r#"{{"puzzle": "{LINE}", "clues": {LIST}}}"#), "may state a rule"),
    ] {
        let read = read(&text);
        assert!(
            read.puzzles.is_empty() && read.errors.concat().contains(cause),
            "{text}: {read:?}"
        );
    }
}
