//! Markdown to HTML in which the author's text stays text, and to plain text.

use foldlab::limits;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeStream, html};
use serde::Serialize;
use tsify::Tsify;

const IMAGES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];

/// Markdown, rendered both ways. The HTML is safe to insert. A lone paragraph has no `<p>` around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Prose {
    pub html: String,
    pub text: String,
}

impl Prose {
    pub fn new(markdown: &str) -> Self {
        let events = sanitized(parser(markdown));
        let paragraphs = events.iter().filter(|event| matches!(event, Event::Start(Tag::Paragraph))).count();
        let inner = match &events[..] {
            [Event::Start(Tag::Paragraph), inner @ .., Event::End(TagEnd::Paragraph)] if paragraphs == 1 => {
                inner
            }
            all => all,
        };
        Self { text: to_text(inner), html: to_html(inner.to_vec()).trim_end().into() }
    }

    /// The Markdown of a label, in which `> 0.5` starts no quote and `1.` no list.
    pub fn label(markdown: &str) -> Self {
        const JOINER: char = '\u{2060}';
        let Self { html, text } = Self::new(&format!("{JOINER} {}", markdown.trim()));
        let bare = |text: String| text.replacen(JOINER, "", 1).trim_start().into();
        Self { html: bare(html), text: bare(text) }
    }
}

pub fn parser(markdown: &str) -> Parser<'_> {
    let mut options = Options::ENABLE_STRIKETHROUGH;
    // A lesson past this limit is refused, but a question's variables could still take its text there.
    options.set(Options::ENABLE_TABLES, table_cells(markdown) <= limits::MARKDOWN_CELLS);
    Parser::new_ext(markdown, options)
}

/// At least as many as its tables have. A short row is padded to the header's width, so a few kilobytes can
/// ask the parser for a quarter of a million.
pub fn table_cells(markdown: &str) -> usize {
    let (mut cells, mut width) = (0usize, 0);
    for line in markdown.lines().map(|line| line.trim_matches([' ', '\t'])) {
        if line.is_empty() {
            width = 0;
        } else if line.contains('|') && line.chars().all(|mark| "|-:>".contains(mark) || mark.is_whitespace())
        {
            width = width.max(line.split('|').filter(|cell| cell.contains('-')).count());
        }
        cells = cells.saturating_add(width);
    }
    cells
}

/// Safe both as text and within an attribute's double quotes.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Whether an address names a scheme or a host. Browsers skip blanks in it, and read `\` as `/`.
pub fn is_remote(address: &str) -> bool {
    let address: String = address.chars().filter(|&letter| letter > ' ').collect();
    address.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'))
        || address.replace('\\', "/").starts_with("//")
}

/// Whether an address names an image in the lesson's folder or below it.
pub fn is_local_image(address: &str) -> bool {
    let address = address.to_lowercase();
    !is_remote(&address)
        && !address.contains(['\\', '?', '#'])
        && address
            .replace("%20", " ")
            .split('/')
            .all(|part| !matches!(part.trim(), "" | "..") && !part.contains('%'))
        && address.rsplit_once('.').is_some_and(|(_, ending)| IMAGES.contains(&ending))
}

fn is_safe_link(address: &str) -> bool {
    let address = address.to_lowercase();
    !is_remote(&address) || ["http://", "https://", "mailto:"].iter().any(|start| address.starts_with(start))
}

/// Turns raw HTML into text, drops comments, and leaves only the words of a link or image that is not safe.
pub fn sanitized<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let (mut kept, mut open, mut block) = (Vec::new(), Vec::new(), String::new());
    for event in events {
        match event {
            Event::Start(Tag::HtmlBlock) => {}
            Event::Html(line) => block += &line,
            Event::End(TagEnd::HtmlBlock) => {
                let raw = std::mem::take(&mut block);
                let text = raw.trim().strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
                let text = text.map_or(&raw[..], |(_, after)| after).trim();
                if !text.is_empty() {
                    let text = Event::Text(text.to_owned().into());
                    kept.extend([Event::Start(Tag::Paragraph), text, Event::End(TagEnd::Paragraph)]);
                }
            }
            Event::InlineHtml(raw) if raw.starts_with("<!--") => {}
            Event::InlineHtml(raw) => kept.push(Event::Text(raw)),
            Event::Start(ref tag @ (Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. })) => {
                let is_safe = if matches!(tag, Tag::Link { .. }) {
                    is_safe_link(dest_url)
                } else {
                    is_local_image(dest_url)
                };
                open.push(is_safe);
                kept.extend(is_safe.then_some(event));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                kept.extend((open.pop() == Some(true)).then_some(event))
            }
            other => kept.push(other),
        }
    }
    TextMergeStream::new(kept.into_iter()).collect()
}

/// The class of a bold word that names one of the two roles of a row.
fn role(word: &str) -> Option<&'static str> {
    match &word.to_lowercase()[..] {
        "train" | "trains" | "trained" | "training" => Some("trains"),
        "validate" | "validates" | "validated" | "validating" | "validation" => Some("validates"),
        _ => None,
    }
}

/// `events` have been sanitized, so any HTML among them is foldlab's own.
pub fn to_html(events: Vec<Event>) -> String {
    let raw = |html: String| Event::InlineHtml(CowStr::from(html));
    let (mut decorated, mut images) = (Vec::with_capacity(events.len()), 0);
    for (index, event) in events.iter().enumerate() {
        match (event, &events[index + 1..]) {
            (Event::Start(Tag::Image { .. }), _) => images += 1,
            (Event::End(TagEnd::Image), _) => images -= 1,
            (Event::Start(Tag::Strong), [Event::Text(word), Event::End(TagEnd::Strong), ..])
                if images == 0 =>
            {
                if let Some(role) = role(word) {
                    decorated.push(raw(format!("<strong class=\"{role}\">")));
                    continue;
                }
            }
            // A table that is too wide scrolls by itself, which a keyboard must be able to do too.
            (Event::Start(Tag::Table(_)), _) => {
                decorated.push(raw("<div class=\"table\" tabindex=\"0\">".into()))
            }
            _ => {}
        }
        decorated.push(event.clone());
        decorated.extend(matches!(event, Event::End(TagEnd::Table)).then(|| raw("</div>\n".into())));
    }
    let mut page = String::new();
    html::push_html(&mut page, decorated.into_iter());
    // A content policy may forbid style attributes.
    page.replace("<th style=\"text-align: ", "<th class=\"")
        .replace("<td style=\"text-align: ", "<td class=\"")
}

pub fn to_text(events: &[Event]) -> String {
    let parts = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text,
        Event::SoftBreak | Event::End(TagEnd::TableCell) => " ",
        Event::HardBreak
        | Event::End(
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow,
        ) => "\n",
        _ => "",
    });
    parts.collect::<String>().trim().into()
}
