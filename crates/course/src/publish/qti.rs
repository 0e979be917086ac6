//! QTI 1.2, in the dialect that Canvas exports and imports. A lesson is a quiz, in a folder of its own.

use super::bank::{BankEntry, Document, Exported, QuestionBank, decimal, stem};
use super::xml::{Element, dependency, element, file, identifier, metadata};
use crate::lesson::Lesson;
use crate::quiz::{Asked, NumberKey, Problem, Runs};

const RESPONSE: &str = "response1";
/// Canvas knows by this name the feedback that follows any answer.
const EXPLANATION: &str = "general_fb";
const QUIZ_SETTINGS: &str = "assessment_meta.xml";

/// The quiz's questions, and its settings for Canvas. `name` is the lesson's file's stem.
pub fn qti(lesson: &Lesson, name: &str, runs: &Runs) -> Result<Exported, Vec<Problem>> {
    let mut bank = QuestionBank::new(lesson, name, "QTI", runs)?;
    bank.note_each(|entry| {
        let has_several = |asked: &Asked| asked.options.iter().filter(|option| option.correct).count() > 1;
        let note =
            "takes any of several options as right, and Canvas expects one. Look at it after importing.";
        entry.variants.iter().any(has_several).then(|| note.into())
    });
    if bank.entries.is_empty() {
        return Ok(Exported { documents: Vec::new(), notes: bank.notes });
    }
    let quiz = identifier(&[name, &bank.title]);
    let documents = vec![
        Document { path: format!("{quiz}/{quiz}.xml"), text: assessment(&bank, &quiz).document() },
        Document { path: format!("{quiz}/{QUIZ_SETTINGS}"), text: quiz_settings(&bank, &quiz).document() },
    ];
    Ok(Exported { documents, notes: bank.notes })
}

/// For a package of the documents at these paths, which `qti` gave.
pub fn qti_manifest(paths: &[String]) -> String {
    let resources = paths.iter().filter_map(|path| {
        let (quiz, name) = path.split_once('/')?;
        let settings = format!("{quiz}_settings");
        let resource = |identifier: &str, kind: &str| {
            element("resource").with("identifier", identifier).with("type", kind).child(file(path))
        };
        Some(match name {
            QUIZ_SETTINGS => {
                resource(&settings, "associatedcontent/imscc_xmlv1p1/learning-application-resource")
                    .with("href", path)
            }
            _ => resource(quiz, "imsqti_xmlv1p2").child(dependency(&settings)),
        })
    });
    element("manifest")
        .with("identifier", &identifier(&["qti", &paths.concat()]))
        .with("xmlns", "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
        .child(metadata("IMS Content", "1.1.3"))
        .child(element("organizations"))
        .child(element("resources").children(resources))
        .document()
}

fn quiz_settings(bank: &QuestionBank, quiz: &str) -> Element {
    let points: u64 = bank.entries.iter().map(|entry| u64::from(entry.points)).sum();
    element("quiz")
        .with("identifier", quiz)
        .with("xmlns", "http://canvas.instructure.com/xsd/cccv1p0")
        .child(element("title").text(&bank.title))
        .child(element("shuffle_answers").text("false"))
        .child(element("quiz_type").text("assignment"))
        .child(element("points_possible").text(&points.to_string()))
        .child(element("show_correct_answers").text("true"))
}

fn assessment(bank: &QuestionBank, quiz: &str) -> Element {
    let questions = bank.entries.iter().flat_map(|entry| {
        let id = identifier(&[quiz, &entry.id]);
        let items = entry.variants.iter().map(|asked| item(entry, asked, &format!("{id}_{}", asked.variant)));
        if entry.varies() { vec![group(entry, &id).children(items)] } else { items.collect() }
    });
    let section = element("section").with("ident", "root_section").children(questions);
    element("questestinterop")
        .with("xmlns", "http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        .child(element("assessment").with("ident", quiz).with("title", &bank.title).child(section))
}

/// Each student gets one of its items.
fn group(entry: &BankEntry, id: &str) -> Element {
    let selection = element("selection").child(element("selection_number").text("1")).child(
        element("selection_extension").child(element("points_per_item").text(&entry.points.to_string())),
    );
    element("section")
        .with("ident", id)
        .with("title", &format!("Question {}", entry.number))
        .child(element("selection_ordering").child(selection))
}

fn item(entry: &BankEntry, asked: &Asked, id: &str) -> Element {
    let labels: Vec<String> = (1..=asked.options.len()).map(|place| format!("{id}_{place}")).collect();
    let options = || asked.options.iter().zip(&labels);
    let (kind, response, right) = match asked.key {
        Some(key) => {
            ("numerical_question", number_box(), key.without_sign().into_iter().map(near).collect::<Vec<_>>())
        }
        None => (
            "multiple_choice_question",
            choices(options().map(|(option, label)| (label, &option.label.html))),
            options()
                .filter(|(option, _)| option.correct)
                .map(|(_, label)| test("varequal", label))
                .collect(),
        ),
    };
    let on_options = options()
        .map(|(option, label)| (test("varequal", label), format!("{label}_fb"), &option.feedback.html));
    // Feedback comes first, since a right answer ends the processing.
    let (shows, feedback): (Vec<_>, Vec<_>) =
        [(element("other"), EXPLANATION.into(), &asked.explanation.html)]
            .into_iter()
            .chain(on_options)
            .filter(|(_, _, html)| !html.is_empty())
            .map(|(when, name, html)| {
                let show =
                    element("displayfeedback").with("feedbacktype", "Response").with("linkrefid", &name);
                let text = element("flow_mat").child(material(html));
                (rule(when, "Yes", show), element("itemfeedback").with("ident", &name).child(text))
            })
            .unzip();
    let award = || element("setvar").with("action", "Set").with("varname", "SCORE").text("100");
    let score = element("decvar")
        .with("varname", "SCORE")
        .with("vartype", "Decimal")
        .with("minvalue", "0")
        .with("maxvalue", "100");
    let processing = element("resprocessing")
        .child(element("outcomes").child(score))
        .children(shows)
        .children(right.into_iter().map(|when| rule(when, "No", award())));
    let facts = [field("question_type", kind), field("points_possible", &entry.points.to_string())];
    element("item")
        .with("ident", id)
        .with("title", &entry.name(asked))
        .child(element("itemmetadata").child(element("qtimetadata").children(facts)))
        .child(element("presentation").children([material(&stem(asked)), response]))
        .child(processing)
        .children(feedback)
}

fn choices<'a>(options: impl Iterator<Item = (&'a String, &'a String)>) -> Element {
    let labels =
        options.map(|(label, html)| element("response_label").with("ident", label).child(material(html)));
    response("response_lid").child(element("render_choice").children(labels))
}

fn number_box() -> Element {
    let blank = element("response_label").with("ident", "answer1");
    response("response_str").child(element("render_fib").with("fibtype", "Decimal").child(blank))
}

fn response(name: &'static str) -> Element {
    element(name).with("ident", RESPONSE).with("rcardinality", "Single")
}

/// Canvas reads this shape as an exact answer with a margin.
fn near(NumberKey { value, tolerance, .. }: NumberKey) -> Element {
    let ends = [test("vargte", &decimal(value - tolerance)), test("varlte", &decimal(value + tolerance))];
    element("or").child(test("varequal", &decimal(value))).child(element("and").children(ends))
}

fn test(comparison: &'static str, value: &str) -> Element {
    element(comparison).with("respident", RESPONSE).text(value)
}

fn rule(when: Element, goes_on: &str, then: Element) -> Element {
    element("respcondition").with("continue", goes_on).child(element("conditionvar").child(when)).child(then)
}

fn material(html: &str) -> Element {
    element("material").child(element("mattext").with("texttype", "text/html").text(html.trim()))
}

fn field(label: &str, entry: &str) -> Element {
    element("qtimetadatafield")
        .children([element("fieldlabel").text(label), element("fieldentry").text(entry)])
}
