// Draws a chart on a canvas, with Chart.js. Loaded on demand.
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
} from 'chart.js';
import {shorten} from '../formats.ts';
import type {Figure} from './figure.ts';

/** What a canvas cannot take from CSS by itself. */
export interface Look {
  colors: string[];
  text: string;
  muted: string;
  grid: string;
  surface: string;
  font: {family: string; size: number};
  rtl: boolean;
}

/** Past this many points, lines lose their dots and their smoothing. */
const FEW = 24;

function datasetOf(figure: Figure, look: Look, index: number): ChartDataset {
  const {variant, labels, series, stacked} = figure;
  const {label, values} = series[index];
  const color = look.colors[index];
  // Chart.js would work out hover colours with a parser that lacks CSS's newer colour spaces.
  const paint = (fill: string | string[], line: string) => ({
    label,
    data: values,
    backgroundColor: fill,
    hoverBackgroundColor: fill,
    borderColor: line,
    hoverBorderColor: line,
  });
  if (variant === 'pie') return {...paint(look.colors, look.surface), borderWidth: 2, borderRadius: 4, hoverOffset: 6};
  if (variant === 'bar') return {...paint(color, color), borderRadius: stacked ? 2 : 4, maxBarThickness: 48};
  const few = labels.length <= FEW;
  const isAlone = ({dataIndex}: {dataIndex: number}) => values[dataIndex - 1] == null && values[dataIndex + 1] == null;
  return {
    ...paint(`color-mix(in srgb, ${color} ${stacked ? 30 : 12}%, transparent)`, color),
    // Bands that go below zero would cover one another.
    fill: stacked
      ? series.every((one) => one.values.every((value) => (value ?? 0) >= 0)) && 'stack'
      : series.length === 1 && 'origin',
    borderWidth: 2,
    borderJoinStyle: 'round',
    cubicInterpolationMode: few ? 'monotone' : 'default',
    pointRadius: few ? 2 : values.includes(null) ? (point) => (isAlone(point) ? 2 : 0) : 0,
    pointHoverRadius: 4,
    pointBackgroundColor: color,
    pointHoverBackgroundColor: color,
  } satisfies ChartDataset<'line'>;
}

function configure(figure: Figure, look: Look): ChartConfiguration {
  const {variant, labels, series, stacked, locale, format, tick} = figure;
  const {font, muted: color, rtl} = look;
  const isPie = variant === 'pie';
  const ticks = new Intl.NumberFormat(locale, tick);
  const scales = {
    x: {
      stacked,
      grid: {display: false},
      border: {color: look.grid},
      ticks: {
        color,
        font,
        maxRotation: labels.length > FEW ? 0 : 45,
        autoSkipPadding: labels.length > FEW ? 24 : 2,
        sampleSize: FEW,
        callback: (index: string | number) => shorten(labels[Number(index)], 20),
      },
    },
    y: {
      stacked,
      beginAtZero: variant === 'bar' || stacked,
      grid: {color: look.grid, drawTicks: false},
      border: {display: false},
      ticks: {
        color,
        font,
        padding: 8,
        maxTicksLimit: 6,
        callback: (value: string | number) => ticks.format(Number(value)),
      },
    },
  };
  return {
    type: isPie ? 'doughnut' : variant,
    data: {labels, datasets: series.map((_, index) => datasetOf(figure, look, index))},
    options: {
      animation: false,
      maintainAspectRatio: false,
      ...(isPie ? {cutout: '60%', layout: {padding: 6}} : {scales, interaction: {mode: 'index', intersect: false}}),
      plugins: {
        tooltip: {
          rtl,
          backgroundColor: look.surface,
          borderColor: look.grid,
          borderWidth: 1,
          padding: 10,
          boxPadding: 4,
          usePointStyle: true,
          titleColor: look.text,
          bodyColor: look.text,
          titleFont: font,
          bodyFont: font,
          callbacks: {
            title: ([item]) => shorten(item?.label ?? '', 60),
            label: ({dataset, raw}) => `${shorten(dataset.label ?? '', 40)}: ${format(raw)}`,
            labelColor({dataIndex, datasetIndex}) {
              const fill = look.colors[isPie ? dataIndex : datasetIndex];
              return {backgroundColor: fill, borderColor: fill};
            },
          },
        },
      },
    },
  };
}

/** Draws the figure, with the chart that drew on this canvas before if it is of the same kind. */
export function plot(canvas: HTMLCanvasElement, figure: Figure, look: Look, before?: Chart): Chart {
  const config = configure(figure, look);
  if (before?.canvas === canvas && (before.config as ChartConfiguration).type === config.type) {
    Object.assign(before, {data: config.data, options: config.options}).update();
    return before;
  }
  before?.destroy();
  Chart.register(ArcElement, BarController, BarElement, CategoryScale, DoughnutController, Filler);
  Chart.register(LinearScale, LineController, LineElement, PointElement, Tooltip);
  return new Chart(canvas, config);
}
