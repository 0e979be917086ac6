//! An author's text stays text: in the page, in GIFT, in QTI and in a SCORM manifest.

use super::*;
use foldlab_course::publish::{Sco, gift, qti, scorm_manifest};
use itertools::Itertools;
use quick_xml::events::Event;

const HOSTILE: [&str; 22] = [
    "<script>evil()</script>",
    "<img src=x onerror=evil()>",
    "<!-- --><svg onload=evil()>",
    "</fold-question></code></pre><iframe src=evil>",
    "\"><b onclick=evil()>",
    "[a](javascript:evil())",
    "[a](JaVaScRiPt:evil())",
    "[a](&#106;avascript:evil())",
    "[a](java&#9;script:evil())",
    "[a](<&#1; javascript:evil()>)",
    "[a](data:text/html,evil)",
    "<javascript:evil()>",
    "[a](b 'x\" onclick=\"evil()')",
    "![a](//example.org/evil.png)",
    "![a](../evil.png)",
    "![\" onerror=\"evil()](a.png)",
    "]]></mattext><evil/>",
    "&evil; \u{1}\u{ffff}",
    "} ::evil:: {=a ~b #c}",
    "a -> evil \\",
    "%100% ####evil",
    "$CATEGORY: evil // a",
];

/// With `text` in every place that takes any.
fn lesson(text: &str) -> String {
    let body = format!(
        "vary: v = \"a {text}\"\nWhich {text}? {{{{v}}}}\nsettings:\n  data = range(9) # {text}\n\
         - [x] Yes {text}\n  Since {text}\n- [ ] No\nexplain: So {text}"
    );
    let steps = format!("```steps\n1. {text}\n```\n\n```foldlab\ndata = range(9) # {text}\n```");
    format!("# A {text}\n\n> {text}\n\n{text}\n\n|{text}|\n|-|\n\n{steps}\n\n{}", quiz(&body))
}

/// Each tag as `name attribute attribute`, and the addresses among the values.
fn markup(text: &str) -> (Vec<String>, Vec<String>) {
    let (mut reader, mut tags, mut addresses) = (quick_xml::Reader::from_str(text), Vec::new(), Vec::new());
    reader.config_mut().check_end_names = true;
    loop {
        match reader.read_event().unwrap_or_else(|error| panic!("{error} in {text}")) {
            Event::Eof => return (tags, addresses),
            Event::Start(tag) | Event::Empty(tag) => {
                let mut words = vec![tag.name().as_ref().to_owned()];
                for attribute in tag.html_attributes().map(Result::unwrap) {
                    let name = attribute.key.as_ref();
                    addresses.extend(["href", "src"].contains(&name).then(|| attribute.value.to_string()));
                    words.push(name.to_owned());
                }
                tags.push(words.join(" "));
            }
            Event::GeneralRef(name) => assert!(&*name != "evil", "{text}"),
            _ => {}
        }
    }
}

fn all_html(text: &str) -> String {
    let markdown = lesson(text);
    let question = Lesson::parse(&markdown).unwrap().questions.remove(0);
    render(&markdown).html + &mark(&question, Reply::Option(0)).feedback.html
}

#[test]
fn in_the_page() {
    let mut allowed = markup(&all_html("plain")).0;
    allowed.extend(["a href title", "img src alt", "span", "p"].map(String::from));
    for text in HOSTILE {
        let (tags, addresses) = markup(&all_html(text));
        assert_eq!(tags.iter().find(|tag| !allowed.contains(tag)), None, "{text}");
        assert!(addresses.iter().all(|address| ["b", "a.png"].contains(&&address[..])), "{addresses:?}");
    }
    assert!(all_html(HOSTILE[0]).contains("&lt;script&gt;evil()&lt;/script&gt;"));
}

#[test]
fn in_gift() {
    // What Moodle takes for syntax: the start of each line, and the marks with no backslash before them.
    let syntax = |text: &str| {
        let lesson = Lesson::parse(&lesson(text)).unwrap();
        let text = settled(|runs| gift(&lesson, "name", runs)).unwrap().documents.remove(0).text;
        let lines = text.lines().filter(|line| !line.starts_with("// Question 1 shows an image"));
        let (category, question): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("$CATEGORY"));
        let question = question.join("\n").replace("\\\\", "");
        let marks =
            question.chars().tuple_windows().filter(|&(before, _)| before != '\\').map(|(_, mark)| mark);
        assert!(!question.split("::[html]").nth(1).unwrap().contains("->"), "{question}");
        (category.len(), marks.filter(|mark| ":#={}~\n".contains(*mark)).collect::<String>())
    };
    HOSTILE.iter().for_each(|text| assert_eq!(syntax(text), syntax("plain"), "{text}"));
}

#[test]
fn in_qti_and_a_scorm_manifest() {
    let tags = |text: &str| {
        let lesson = Lesson::parse(&lesson(text)).unwrap();
        let documents = settled(|runs| qti(&lesson, text, runs)).unwrap().documents;
        assert!(documents.iter().all(|document| document.path.bytes().all(|byte| byte.is_ascii_graphic())));
        let sco = Sco { name: text.into(), title: text.into(), page: text.into() };
        let texts = documents.into_iter().map(|one| one.text).chain([scorm_manifest(&sco, &[text.into()])]);
        let texts = texts.inspect(|text| assert!(!text.contains(['\u{1}', '\u{ffff}'])));
        texts.flat_map(|text| markup(&text).0).collect_vec()
    };
    HOSTILE.iter().for_each(|text| assert_eq!(tags(text), tags("plain"), "{text}"));
}
