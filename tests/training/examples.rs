//! Whole runs against what scikit-learn and PyTorch gave.

use crate::{example, run};
use serde_json::Value;

/// Everything in `wanted` is in `found`, numbers to within 0.001 (relative above 1).
#[track_caller]
fn assert_holds(found: &Value, wanted: &Value, path: &str) {
    match wanted {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_holds(&found[key], field, &format!("{path}.{key}")));
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{path}");
            items
                .iter()
                .enumerate()
                .for_each(|(at, item)| assert_holds(&found[at], item, &format!("{path}[{at}]")));
        }
        Value::Number(number) if number.is_f64() => {
            let (found, wanted) = (found.as_f64().expect(path), number.as_f64().unwrap());
            assert!((found - wanted).abs() < 1e-3 * wanted.abs().max(1.0), "{path} is {found}, not {wanted}");
        }
        _ => assert_eq!(found, wanted, "{path}"),
    }
}

#[test]
fn the_recorded_examples_agree() {
    let blobs = ["blobs", "blobs-leave-one-out", "blobs-reused-weights"];
    let tables = ["iris-sorted", "titanic", "titanic-compare", "diabetes-repeated", "diabetes-nested"];
    for name in itertools::chain!(["rotation"], blobs, tables) {
        let report = serde_json::to_value(run(&example(&format!("{name}.py")), "")).unwrap();
        assert_holds(&report, &serde_json::from_str(&example(&format!("{name}.json"))).unwrap(), name);
    }
}
