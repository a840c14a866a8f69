//! A bar chart as SVG.

const LABEL_WIDTH: f64 = 300.0;
const BAR_WIDTH: f64 = 380.0;
const ROW_HEIGHT: usize = 24;

/// One bar for each ratio, with a line at 1.
pub fn bars(ratios: &[(&str, f64)]) -> String {
    let scale = BAR_WIDTH / ratios.iter().map(|&(_, ratio)| ratio).fold(1.0, f64::max);
    let (height, one) = (ROW_HEIGHT * (ratios.len() + 2), LABEL_WIDTH + scale);
    let rows = ratios.iter().zip(1..).map(|(&(name, ratio), row)| {
        let (top, width) = (ROW_HEIGHT * row + 8, ratio * scale);
        let (baseline, label_end, value_start) = (top + 13, LABEL_WIDTH - 8.0, LABEL_WIDTH + width + 6.0);
        format!(
            r##"<text x="{label_end}" y="{baseline}" text-anchor="end">{name}</text>
<rect x="{LABEL_WIDTH}" y="{top}" width="{width:.0}" height="17" fill="#3b73af"/>
<text x="{value_start:.0}" y="{baseline}">{ratio:.1}×</text>
"##
        )
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="{LABEL_WIDTH}" y="18" font-weight="bold">Speed of foldry-opt over mlir-opt 22 (the line), one core</text>
{}<line x1="{one:.0}" x2="{one:.0}" y1="26" y2="{}" stroke="black"/>
</svg>
"##,
        rows.collect::<String>(),
        height - 16
    )
}
