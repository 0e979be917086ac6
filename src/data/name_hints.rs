//! What a column's name says of it.

use itertools::Itertools;

/// Words that make a name an identifier's, wherever they stand in it.
const IDENTIFIER: &[&str] = &["id", "ids", "uid", "uuid", "guid", "identifier", "ident", "pid", "mrn", "ssn"];
/// Whole names of a column that numbers the rows.
const ROW_NUMBER: &[&str] =
    &["index", "idx", "row", "rownames", "rowname", "sno", "serial", "obs", "record", "ref", "reference"];
/// What can have several rows, and be new when the model is used.
#[rustfmt::skip]
const UNITS: &[&str] = &[
    "patient", "subject", "subj", "participant", "person", "individual", "respondent", "volunteer", "donor", "customer", "client",
    "user", "member", "account", "employee", "student", "pupil", "player", "speaker", "author", "animal", "mouse", "rat",
    "household", "hospital", "clinic", "school", "site", "store", "device", "machine", "unit", "session", "case", "sample",
];
/// Words that may follow a unit, as in `patient_no`.
const NUMBER: &[&str] = &["no", "nr", "nbr", "num", "number", "code", "key", "name", "names"];
/// With one of these, even `id` numbers a kind of thing, as in `payment_type_id`.
const KIND: &[&str] = &[
    "type",
    "category",
    "class",
    "status",
    "level",
    "gender",
    "sex",
    "source",
    "method",
    "reason",
    "disposition",
];
/// Whatever their numbers look like, these were measured.
#[rustfmt::skip]
const MEASUREMENT: &[&str] = &[
    "age", "height", "weight", "length", "size", "area", "distance", "speed", "temperature", "dose", "price", "cost",
    "income", "salary", "amount", "score", "hours", "experience", "population", "sales", "total",
];
const POSTCODE: &[&str] = &["zip", "zipcode", "postcode", "postal", "postalcode", "pincode", "plz"];
const MOMENT: &[&str] = &["date", "datetime", "timestamp", "ts", "unix"];
const PERIOD: &[&str] = &["t", "time", "year", "quarter", "month", "week", "day", "hour", "minute", "period"];

/// A name's words in lower case: `patientID_2` has `patient` and `id`.
pub struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        for (before, letter) in std::iter::once(' ').chain(name.chars().take(200)).tuple_windows() {
            spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(if letter.is_alphabetic() { letter } else { ' ' }.to_lowercase());
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    /// `id`, `PassengerId`, `userid`, `patient_no`
    pub fn is_identifier(&self) -> bool {
        let is_joined = |word: &String| word.strip_suffix("id").is_some_and(|unit| UNITS.contains(&unit));
        let is_numbered = self.0.len() > 1 && self.is_unit();
        (self.has(IDENTIFIER) || self.0.iter().any(is_joined) || is_numbered) && !self.has(KIND)
    }

    /// `index`, `Row No.`, `S.No`
    pub fn is_row_number(&self) -> bool {
        let is_known = |word: &str| {
            ROW_NUMBER.contains(&word) || NUMBER.contains(&word) || matches!(word, "s" | "sl" | "sr")
        };
        self.words().all(is_known) && (self.has(ROW_NUMBER) || self.has(NUMBER))
    }

    /// `patient` or `Store name`, but not `patient_age`.
    pub fn is_unit(&self) -> bool {
        let mut words = self.words();
        words.next().is_some_and(|word| UNITS.contains(&word)) && words.all(|word| NUMBER.contains(&word))
    }

    pub fn has_unit(&self) -> bool {
        self.has(UNITS)
    }

    pub fn is_measurement(&self) -> bool {
        self.has(MEASUREMENT)
    }

    /// `zip`, `payment_type_id`
    pub fn is_code(&self) -> bool {
        self.has(POSTCODE) || self.has(IDENTIFIER) && self.has(KIND)
    }

    /// `order_date`, `timestamp`
    pub fn is_moment(&self) -> bool {
        self.has(MOMENT)
    }

    /// `year` or `Day number`, but not `time_on_site`.
    pub fn is_period(&self) -> bool {
        self.has(PERIOD) && self.words().all(|word| PERIOD.contains(&word) || NUMBER.contains(&word))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn has(&self, known: &[&str]) -> bool {
        self.words().any(|word| known.contains(&word))
    }
}
