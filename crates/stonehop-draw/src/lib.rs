//! Internal to Stonehop, with no stable interface: answers and traces as text, SVG and HTML.
//!
//! ```
//! let svg = stonehop_draw::Lesson::new(stonehop::Puzzle::Frog, &[0, 1, 3]).svg()?;
//! assert!(svg.contains("Yes: crossed in 2 jumps."));
//! # Ok::<(), stonehop::Error>(())
//! ```

mod axis;
mod comparison;
mod json;
mod labels;
mod page;
mod picture;
mod primer;
mod river;
mod scene;
mod terminal;
mod words;

pub use comparison::Comparison;
use stonehop::{Answer, Error, Method, Options, Puzzle, Trace};
pub use terminal::summary;

use crate::{primer::Primer, river::River, scene::Survey};

/// Steps kept from each end of a trace.
const KEPT_STEPS: usize = 500;

/// A method's steps, written out.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The steps, as far as the method got.
    pub text: String,
    /// The budget that stopped the method, if one did.
    pub gave_up: Option<Error>,
}

/// A river to be explained, and how. Every form is bounded in size, whatever the river's.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<'a> {
    puzzle: Puzzle,
    river: &'a [i64],
    /// The method to follow. Without one, steps are those of `memo` for the frog and `greedy` for
    /// jump, and a picture has the route that `solve` gives.
    pub method: Option<Method>,
    /// A title for a picture or page: any text.
    pub title: Option<&'a str>,
    /// Budgets, progress and cancellation for each solver that is run.
    pub options: Options<'a>,
}

impl<'a> Lesson<'a> {
    /// A lesson on `river`, with the defaults.
    pub fn new(puzzle: Puzzle, river: &'a [i64]) -> Self {
        Self { puzzle, river, method: None, title: None, options: Options::default() }
    }

    /// Solves the river and draws it as an SVG picture, which may be saved or put in a page.
    pub fn svg(&self) -> Result<String, Error> {
        let method = self.method.unwrap_or(Method::Fast);
        self.svg_of(&self.puzzle.solve_by(method, self.river, &self.options)?)
    }

    /// As [`svg`](Self::svg), for an answer already found. It must be this river's.
    pub fn svg_of(&self, answer: &Answer) -> Result<String, Error> {
        let river = River::new(self.puzzle, self.river)?;
        picture::svg(&mut Survey::new(&river, answer, &self.options)?, self.title)
    }

    /// The watch table or tree of tries, then the answer and the river drawn in `width` columns.
    /// It has ANSI styles if `styled`.
    pub fn text(&self, width: usize, styled: bool) -> Result<Explanation, Error> {
        let (river, method) = (River::new(self.puzzle, self.river)?, self.textbook_method()?);
        let trace = self.trace(method.0)?;
        let text = terminal::explanation(&river, method, &trace, width, &self.options)?;
        let text = if styled { text } else { anstream::adapter::strip_str(&text).to_string() };
        Ok(Explanation { text, gave_up: trace.answer.err() })
    }

    /// The steps as one line of JSON.
    pub fn json(&self) -> Result<Explanation, Error> {
        let (method, _) = self.textbook_method()?;
        let trace = self.trace(method)?;
        let text = format!("{}\n", json::trace(self.puzzle, method, &trace));
        Ok(Explanation { text, gave_up: trace.answer.err() })
    }

    /// A self-contained HTML page that steps through every textbook method, and opens on this
    /// lesson's. A method that passes a budget is shown as having given up.
    pub fn page(&self) -> Result<String, Error> {
        let (river, (method, _)) = (River::new(self.puzzle, self.river)?, self.textbook_method()?);
        page::page(&river, method, self.title, &self.options)
    }

    /// The [`page`](Self::page) as an element for a notebook or another page. It is a sandboxed
    /// frame, so its styles and keys stay its own however many there are.
    pub fn inline_page(&self) -> Result<String, Error> {
        Ok(page::Inline { page: &self.page()? }.to_string())
    }

    fn textbook_method(&self) -> Result<(Method, &'static Primer), Error> {
        let method = self.method.unwrap_or(primer::usual_method(self.puzzle));
        match primer::primer(self.puzzle, method) {
            Some(primer) => Ok((method, primer)),
            None if method == Method::Fast => Err(Error::NotTraced),
            None => Err(Error::NoSuchMethod { puzzle: self.puzzle, method }),
        }
    }

    fn trace(&self, method: Method) -> Result<Trace, Error> {
        self.puzzle.trace(method, self.river, KEPT_STEPS, &self.options)
    }
}
