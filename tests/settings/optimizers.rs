//! Optimizers, in each library's terms.

use crate::{candidate, settings};
use foldlab::neural::{Optimizer, Rule};

#[test]
fn optimizers_take_pytorchs_order_and_defaults() {
    let optimizer = |source: &str| candidate(&format!("optimizer = {source}")).optimizer;
    let adam = |betas, eps, decoupled| Rule::Adam { betas, eps, decoupled };
    assert_eq!(
        optimizer("Adam()"),
        Optimizer { lr: 0.001, weight_decay: 0.0, rule: adam((0.9, 0.999), 1e-8, false) }
    );
    assert_eq!(
        optimizer("AdamW()"),
        Optimizer { lr: 0.001, weight_decay: 0.01, rule: adam((0.9, 0.999), 1e-8, true) }
    );
    assert_eq!(
        optimizer("Adam(model.parameters(), 0.1, (0.5, 0.6), 0.2, 0.3)"),
        Optimizer { lr: 0.1, weight_decay: 0.3, rule: adam((0.5, 0.6), 0.2, false) }
    );
    let rule = Rule::Sgd { momentum: 0.9, dampening: 0.2, nesterov: false };
    assert_eq!(optimizer("SGD(0.1, 0.9, 0.2, 0.3)"), Optimizer { lr: 0.1, weight_decay: 0.3, rule });
    assert_eq!((optimizer("'adam'").lr, optimizer("'SGD'").lr), (0.001, 0.01));
}

/// The values are those in the signatures of Keras 3.
#[test]
fn kerass_optimizers_take_kerass_order_and_defaults() {
    let optimizer = |source: &str| candidate(&format!("optimizer = {source}")).optimizer;
    let adam = |lr, betas, eps, weight_decay: f64| Optimizer {
        lr,
        weight_decay,
        rule: Rule::Adam { betas, eps, decoupled: weight_decay > 0.0 },
    };
    let sgd = |lr, momentum, nesterov| Optimizer {
        lr,
        weight_decay: 0.0,
        rule: Rule::Sgd { momentum, dampening: 0.0, nesterov },
    };
    let cases = [
        ("keras.optimizers.SGD()", sgd(0.01, 0.0, false)),
        ("'sgd'", sgd(0.01, 0.0, false)),
        ("optimizers.SGD(0.1, 0.9, True)", sgd(0.1, 0.9, true)),
        ("optimizers.SGD(nesterov=True)", sgd(0.01, 0.0, false)),
        ("tf.keras.optimizers.Adam()", adam(0.001, (0.9, 0.999), 1e-7, 0.0)),
        ("optimizers.Adam(0.1, 0.2, 0.3, 0.4, False, 0.5)", adam(0.1, (0.2, 0.3), 0.4, 0.5)),
        ("Adam(beta_1=0.5)", adam(0.001, (0.5, 0.999), 1e-7, 0.0)),
        ("'adamw'", adam(0.001, (0.9, 0.999), 1e-7, 0.004)),
        ("optimizers.AdamW(0.1, 0.2, 0.3, 0.4, 0.5)", adam(0.1, (0.3, 0.4), 0.5, 0.2)),
    ];
    for (source, expected) in cases {
        assert_eq!(optimizer(source), expected, "{source}");
    }
}

#[test]
fn a_bare_optimizer_belongs_to_the_library_that_the_text_uses() {
    let dense = "model = Sequential([Dense(3)])";
    let cases = [
        ("", "SGD()", 0.001),
        ("from tensorflow.keras.optimizers import Adam, SGD", "SGD()", 0.01),
        (dense, "SGD(momentum=0.9)", 0.01),
        (dense, "torch.optim.SGD()", 0.001),
        (dense, "SGD(model.parameters())", 0.001),
        (dense, "SGD(dampening=0)", 0.001),
        (&format!("from torch.optim import SGD\n{dense}"), "SGD()", 0.001),
    ];
    for (above, source, lr) in cases {
        assert_eq!(candidate(&format!("{above}\noptimizer = {source}")).optimizer.lr, lr, "{above} {source}");
    }
    let text = format!("{dense}\noptimizer = SGD()");
    let help = foldlab::settings::hover(&text, text.len() - 3).unwrap();
    assert!(help.signature.starts_with("keras.optimizers.SGD(learning_rate=0.01,"), "{help:?}");
}

#[test]
fn rmsprop_has_each_librarys_order_and_defaults() {
    let rms_prop = |lr, weight_decay, alpha, eps, momentum, centered| Optimizer {
        lr,
        weight_decay,
        rule: Rule::RmsProp { alpha, eps, momentum, centered },
    };
    let kerass = rms_prop(0.001, 0.0, 0.9, 1e-7f64.sqrt(), 0.0, false);
    let cases = [
        ("optim.RMSprop(model.parameters())", rms_prop(0.01, 0.0, 0.99, 1e-8, 0.0, false), 0),
        ("RMSprop(0.1, 0.2, 0.3, 0.4, 0.5, True)", rms_prop(0.1, 0.4, 0.2, 0.3, 0.5, true), 0),
        ("keras.optimizers.RMSprop(0.1, 0.2, 0.3, 0.25, True)", rms_prop(0.1, 0.0, 0.2, 0.5, 0.3, true), 1),
        ("RMSprop(rho=0.9)", kerass, 1),
        ("'rmsprop'", kerass, 1),
        ("choice(RMSprop(), 'rmsprop', 'RMSprop')", rms_prop(0.01, 0.0, 0.99, 1e-8, 0.0, false), 1),
    ];
    for (source, expected, notes) in cases {
        let settings = settings(&format!("data = blobs()\noptimizer = {source}"));
        assert_eq!(settings.candidates[0].optimizer, expected, "{source}");
        let codes: Vec<_> = settings.notes.iter().map(|note| note.code).collect();
        assert_eq!(codes, vec!["keras_rmsprop"; notes], "{source}");
    }
}
