//! The candidates that `choice` makes.

use crate::settings;
use foldlab::neural::{Init, Layer};

#[test]
fn candidates_come_in_pythons_order_with_the_last_choice_fastest() {
    let text = "data = blobs()\nepochs = choice(1, 2)\nwidth = choice(4, 8)\n\
                model = nn.Sequential(nn.Linear(2, width), nn.Linear(width, 3))\n\
                optimizer = SGD(momentum=choice(0, 0.5), lr=choice(0.1, 0.2))";
    let candidates = settings(text).candidates;
    assert_eq!(candidates.len(), 16);
    for (index, candidate) in candidates.iter().enumerate() {
        let bit = |place: usize| index >> place & 1;
        let (epochs, width, momentum, lr) =
            ([1, 2][bit(3)], [4, 8][bit(2)], [0.0, 0.5][bit(1)], [0.1, 0.2][bit(0)]);
        assert_eq!(candidate.label, format!("epochs={epochs}, width={width}, momentum={momentum}, lr={lr}"));
        assert_eq!((candidate.epochs, candidate.optimizer.lr), (epochs, lr));
        let last = Layer::Linear { inputs: Some(width), outputs: 3, init: Init::Torch };
        assert_eq!(candidate.network().unwrap().value[1].value, last);
    }
    // Python evaluates the inner choice first, so the outer one varies fastest.
    let nested = settings("data = blobs()\nepochs = choice(choice(1, 2), 3)").candidates;
    assert_eq!(nested.iter().map(|candidate| candidate.epochs).collect::<Vec<_>>(), [1, 3, 2, 3]);
}

#[test]
fn labels_are_short_and_tell_candidates_apart() {
    let labels = |lines: &str| -> Vec<String> {
        settings(&format!("data = blobs()\n{lines}"))
            .candidates
            .into_iter()
            .map(|candidate| candidate.label)
            .collect()
    };
    assert_eq!(
        labels("features = choice(['Sex'], ['Sex', category('Pclass')])"),
        ["features=[Sex]", "features=[Sex, category(\"Pclass\")]"]
    );
    let models = "small = Sequential([Dense(3)])\nmodel = choice(small, nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.LazyLinear(3)))";
    assert_eq!(labels(models), ["model=small", "model=8 hidden units (ReLU)"]);
    let models = "model = choice(Sequential([Dense(3, 'softmax')]), Sequential([Dense(8, 'relu'), Dense(4, 'relu'), Dense(3)]))";
    assert_eq!(labels(models), ["model=no hidden layer", "model=8 + 4 hidden units (relu)"]);
    let models = "model = choice(Sequential([Conv2D(4, 3, activation='relu'), MaxPool2D(), Flatten(), Dense(3)]), \
                  nn.Sequential(nn.LazyLinear(8), nn.ReLU(), nn.Dropout(), nn.LazyLinear(3)))";
    assert_eq!(labels(models), ["model=1 convolution", "model=8 hidden units (ReLU), dropout"]);
    let layers =
        "model = nn.Sequential(choice(nn.LazyLinear(3), Dense(3)), choice(nn.Tanh(), nn.LeakyReLU(0.1)))";
    assert_eq!(
        labels(layers)[..2],
        [
            "layer=nn.LazyLinear(3), layer=Tanh",
            "layer=nn.LazyLinear(3), layer=nn.LeakyReLU(negative_slope=0.1)"
        ]
    );
    assert_eq!(labels("optimizer = choice(Adam(), SGD(0.1))"), ["optimizer=Adam()", "optimizer=SGD(lr=0.1)"]);
    assert_eq!(labels("epochs = choice(5, 5)"), ["epochs=5 (#1)", "epochs=5 (#2)"]);
}

#[test]
fn early_stopping_may_be_a_choice() {
    let candidates = settings("data = blobs()\nearly_stopping = choice(None, 3)").candidates;
    let read = candidates.into_iter().map(|one| (one.label, one.early_stopping.map(|epochs| epochs.value)));
    assert!(read.eq([("early_stopping=None".into(), None), ("early_stopping=3".into(), Some(3))]));
}
