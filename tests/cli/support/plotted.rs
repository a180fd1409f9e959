//! Reading values off a chart as a person would: by the legend's colour and the axis's numbers.

use roxmltree::{Document, Node};

const WHITE: &str = "#FFFFFF";

/// The heights of the markers, bars or plain line that the legend calls `series`, on the axis titled `axis`.
pub fn values(svg: &str, axis: &str, series: &str) -> Vec<f64> {
    let document = Document::parse(svg).unwrap();
    let parts: Vec<Node> = document.root_element().children().filter(Node::is_element).collect();

    let in_legend = parts.iter().position(|part| words(part) == series).expect("no such series");
    let sample =
        parts[..in_legend].iter().rev().find(|part| part.attribute("fill") != Some(WHITE)).unwrap();
    let paint = if sample.has_tag_name("polyline") { "stroke" } else { "fill" };
    let colour = sample.attribute(paint).unwrap();

    // An axis is drawn as its upright title, its numbers, and then what is plotted against it.
    let is_title = |part: &&Node| part.has_attribute("transform");
    let title = parts.iter().position(|part| is_title(&part) && words(part) == axis);
    let after_title = &parts[title.expect("no such axis") + 1..];
    let panel: Vec<&Node> = after_title.iter().take_while(|part| !is_title(part)).collect();
    let scale = Scale::of(&panel);

    let shapes = panel.iter().filter(|part| part.attribute(paint) == Some(colour));
    shapes.flat_map(|shape| scale.values_of(shape)).collect()
}

/// Two numbers of an axis, each with its height in the picture.
struct Scale([(f64, f64); 2]);

impl Scale {
    fn of(panel: &[&Node]) -> Self {
        let beside_the_axis = panel.iter().filter(|part| part.attribute("dy") == Some("0.5ex"));
        let ticks: Vec<(f64, f64)> = beside_the_axis
            .filter_map(|tick| Some((words(tick).parse().ok()?, number(tick, "y"))))
            .collect();
        let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
        assert!(low.0 < high.0 && low.1 > high.1, "the axis does not rise: {ticks:?}");
        Self([low, high])
    }

    fn at(&self, y: f64) -> f64 {
        let [(low, low_y), (high, high_y)] = self.0;
        low + (high - low) * (y - low_y) / (high_y - low_y)
    }

    /// Of a bar, the end that is not at zero.
    fn values_of(&self, shape: &Node) -> Vec<f64> {
        match shape.tag_name().name() {
            "circle" => vec![self.at(number(shape, "cy"))],
            "rect" => {
                let top = number(shape, "y");
                vec![self.at(top) + self.at(top + number(shape, "height"))]
            }
            "polyline" => {
                let points = shape.attribute("points").unwrap().split_whitespace();
                points
                    .map(|point| self.at(point.split_once(',').unwrap().1.parse().unwrap()))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn words<'a>(part: &Node<'a, '_>) -> &'a str {
    part.text().unwrap_or_default().trim()
}

fn number(part: &Node, attribute: &str) -> f64 {
    part.attribute(attribute).unwrap().parse().unwrap()
}
