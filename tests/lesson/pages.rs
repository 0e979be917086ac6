use super::*;

#[test]
fn a_lesson_reads_without_a_script() {
    let rendered = render(include_str!("version-1.md"));
    assert_eq!(
        (&rendered.title[..], &rendered.description[..]),
        ("Folds", "A lesson with one of everything.")
    );
    insta::assert_snapshot!(rendered.html);
}

#[test]
fn what_an_author_writes_stays_text() {
    for (markdown, html) in [
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("a <img src=x onerror=y> <!-- b -->c", "<p>a &lt;img src=x onerror=y&gt; c</p>"),
        ("[a](javascript:b) [c](<java\tscript:d>) [e](&#106;avascript:f) <data:g>", "<p>a c e data:g</p>"),
        ("![a](https://b.org/c.png) ![d](//b.org/c.png) ![e](/f.png) ![g](%2e%2e/h.png)", "<p>a d e g</p>"),
        ("![**train** \"](a.png)", "<p><img src=\"a.png\" alt=\"train &quot;\" /></p>"),
        ("```foldlab\n</fold-lab><b>\n```", "<fold-lab>&lt;/fold-lab&gt;&lt;b&gt;\n</fold-lab>"),
        ("```foldlab hide=\"a <b\"\n```", "<fold-lab hide=\"a &lt;b\"></fold-lab>"),
        ("`{{a}}` \\{\\{b}} {c}", "<p><code>{{a}}</code> {{b}} {c}</p>"),
    ] {
        assert_eq!(render(markdown).html.trim_end(), html);
    }
}

#[test]
fn rules_are_not_taken_for_front_matter() {
    assert_eq!(render("---\nSome words\n\n---\n").html, "<hr />\n<p>Some words</p>\n<hr />\n");
    assert_eq!(render("---\ntitle: \"Mine\"\n---\n# Theirs").title, "Mine");
}

#[test]
fn a_lesson_lists_the_tables_and_images_of_every_variant() {
    let markdown = "![a](<my plots/a.png>)\n```foldlab\ndata = read_csv('a.csv')\n```\n".to_string()
        + &quiz("vary: t = b, c\n![b](b.svg)\nsettings: data = read_csv('{{t}}.csv')\nanswer: 1");
    let Rendered { tables, images, .. } = render(&markdown);
    let names: Vec<_> = tables.iter().chain(&images).map(|file| (&file.name[..], file.line)).collect();
    assert_eq!(names, [("a.csv", 3), ("b.csv", 5), ("c.csv", 5), ("my plots/a.png", 1), ("b.svg", 7)]);
}
