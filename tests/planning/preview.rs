use crate::{example, plan};
use foldlab::report::Preview;
use itertools::Itertools;

#[test]
fn a_small_rotation_is_drawn_row_for_row() {
    let preview = Preview::new(&plan(&example("rotation")));
    let blocks =
        preview.diagram.rounds[1].blocks.iter().map(|one| (one.from, one.to, one.train, one.validation));
    assert_eq!(blocks.collect_vec(), [(0, 6, 1.0, 0.0), (6, 12, 0.0, 1.0), (12, 30, 1.0, 0.0)]);
    assert_eq!(preview.k.map(|k| (k.min, k.value, k.max)), Some((2, 5, 20)));
}

#[test]
fn pooling_rows_into_cells_loses_none() {
    for name in ["mnist", "titanic"] {
        let diagram = Preview::new(&plan(&example(name))).diagram;
        assert!(
            diagram.tally.len() <= 240 && diagram.tally.iter().all(|cell| (cell.least, cell.most) == (1, 1))
        );
        for fold in &diagram.rounds {
            let drawn: f64 =
                fold.blocks.iter().map(|block| block.validation * (block.to - block.from) as f64).sum();
            assert!((drawn - fold.n_validation as f64).abs() < 1e-6);
        }
    }
}

#[test]
fn the_class_strip_shows_a_sorted_file() {
    let strip = Preview::new(&plan(&example("iris-sorted"))).diagram.classes.unwrap();
    let blocks =
        strip.blocks.iter().map(|block| (block.from, &strip.names[block.parts[0].label as usize][..]));
    assert_eq!(blocks.collect_vec(), [(0, "setosa"), (50, "versicolor"), (100, "virginica")]);
}
