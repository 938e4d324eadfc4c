package dev.fletch.benchmark;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Bars of Fletch's time over DuckDB's, as an SVG picture. */
final class Chart {
  private static final int WIDTH = 640;
  private static final int LEFT = 170;
  private static final int TOP = 44;
  private static final int ROW = 28;
  private static final int LONGEST_BAR = 410;

  private final Map<String, Double> bars = new LinkedHashMap<>();

  void add(String label, double ratio) {
    bars.put(label, ratio);
  }

  String svg() {
    double unit =
        LONGEST_BAR / Math.max(1, bars.values().stream().max(Double::compare).orElse(1.0));
    int bottom = TOP + ROW * bars.size();
    StringBuilder svg = new StringBuilder();
    line(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='14' fill='#222'>",
        WIDTH,
        bottom + ROW);
    line(svg, "<rect width='100%%' height='100%%' fill='#fff'/>");
    line(
        svg,
        "<text x='12' y='24' font-weight='bold'>Fletch's time over DuckDB's (shorter is faster)</text>");
    long level = LEFT + Math.round(unit);
    line(svg, "<path d='M%d %dV%d' stroke='#888' stroke-dasharray='4'/>", level, TOP - 6, bottom);
    line(svg, "<text x='%d' y='%d' text-anchor='middle'>DuckDB</text>", level, bottom + 18);
    int y = TOP;
    for (Map.Entry<String, Double> bar : bars.entrySet()) {
      long length = Math.round(unit * bar.getValue());
      line(svg, "<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y + 15, bar.getKey());
      line(
          svg,
          "<rect x='%d' y='%d' width='%d' height='20' fill='%s'/>",
          LEFT,
          y,
          length,
          bar.getValue() <= 1 ? "#2a6f97" : "#c8553d");
      line(
          svg,
          "<text x='%d' y='%d' text-anchor='end' fill='#fff'>%s</text>",
          LEFT + length - 6,
          y + 15,
          Report.ratio(bar.getValue()));
      y += ROW;
    }
    return svg.append("</svg>\n").toString();
  }

  private static void line(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
