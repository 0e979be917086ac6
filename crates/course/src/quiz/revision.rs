//! Whether a question in one version of a quiz asks what a question in another did, so that its key fits the
//! answers to both.

use super::question::{Question, digest};
use itertools::Itertools;

/// What a question asks, without its key or feedback.
pub struct QuestionContent<'a> {
    pub question: &'a Question,
    /// Of each variant's values and settings.
    variants: Vec<u32>,
    prompt: Vec<String>,
    labels: Vec<Vec<String>>,
}

impl<'a> QuestionContent<'a> {
    pub fn new(question: &'a Question) -> Self {
        let shown = |variant| question.values(variant) + &question.settings(variant).unwrap_or_default();
        Self {
            question,
            variants: (0..question.variants()).map(|variant| digest(&shown(variant))).collect(),
            prompt: question.prompt.iter().flat_map(|excerpt| words(&excerpt.text)).collect(),
            labels: question.options.iter().map(|option| words(&option.label.text)).collect(),
        }
    }

    pub fn variants(&self) -> &[u32] {
        &self.variants
    }

    /// Where each of this question's options stands in `other`, if the two ask the same.
    pub fn places_in(&self, other: &Self) -> Option<Vec<usize>> {
        let (one, two) = (self.question, other.question);
        let is_alike = one.kind == two.kind
            && self.variants == other.variants
            && self.labels.len() == other.labels.len();
        if !is_alike || one.id != two.id && !differ_by_typos(&self.prompt, &other.prompt) {
            return None;
        }
        let place = |label: &Vec<String>| {
            let near =
                || other.labels.iter().positions(|theirs| differ_by_typos(label, theirs)).exactly_one();
            other.labels.iter().position(|theirs| theirs == label).or_else(|| near().ok())
        };
        let places: Option<Vec<_>> = self.labels.iter().map(place).collect();
        let is_reworded = one.id == two.id && one.option_order().eq(two.option_order());
        let unmoved = || is_reworded.then(|| (0..self.labels.len()).collect());
        places.filter(|places| places.iter().all_unique()).or_else(unmoved)
    }
}

/// Without what makes no difference: capitals, punctuation, "the", and a word that was typed twice.
fn words(text: &str) -> Vec<String> {
    let words = text.split_whitespace().map(|word| word.trim_end_matches([',', '.', '?', '!', ';', ':']));
    let words = words
        .map(|word| word.replace('`', "").to_lowercase())
        .filter(|word| !matches!(&word[..], "" | "the"));
    words.dedup_by(|one, other| one == other && is_word(one)).collect()
}

/// No number and no formula, where one character changes the answer.
fn is_word(word: &str) -> bool {
    word.chars().all(|letter| letter.is_alphabetic() || "-'’".contains(letter))
}

fn differ_by_typos(one: &[String], other: &[String]) -> bool {
    let is_typo = |one: &str, other: &str| {
        // Two letters at its start can turn a word into its opposite, as with "increase" and "decrease".
        let starts_alike = one.chars().take(2).eq(other.chars().take(2));
        let allowed = match one.chars().count().max(other.chars().count()) {
            7..40 if starts_alike => 2,
            3..40 => 1,
            _ => return false,
        };
        is_word(one) && is_word(other) && strsim::damerau_levenshtein(one, other) <= allowed
    };
    let numbers = |words: &[String]| words.iter().filter(|word| !is_word(word)).join(" ");
    one.concat() == other.concat() && numbers(one) == numbers(other)
        || one.len() == other.len()
            && one.iter().zip(other).all(|(one, other)| one == other || is_typo(one, other))
}
