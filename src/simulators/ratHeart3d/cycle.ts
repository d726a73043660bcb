// Beats by backward differences, with steps that follow the error of their own predictions.
import { History } from "../../elements/history";
import { Vector } from "../../numerics/matrix";
import { lagrangeSlopes, lagrangeValues } from "../../numerics/polynomials";
import { findRoot } from "../../numerics/root";
import { clamp } from "../../numerics/vectors";
import { PERIOD } from "../ratHeart/laws";
import type { Phase } from "../ratHeart/ventricle";
import { LEFT } from "./anatomy";
import type { HeartState, Ventricles } from "./ventricles";

/** Of the backward differences. */
const ORDER = 3;
/** In ms. A step is short after the left ventricle's valves move, because the curves have corners there. */
const [LONGEST_STEP, STEP_AT_VALVE, SHORTEST_STEP] = [4, 0.6, 0.01];
/** In ms. Until then steps are short up to ejection, to place the end of filling and the steepest rise of pressure. */
const UPSTROKE = 25;
/** In ms. A fast heart stops filling within a few of those steps, so until then they are half as long. */
const ONSET = 3;
/** Steps are sized so that the solution lies this far from its prediction. */
const SURPRISE = 1e-3;
const TOLERANCE = 3e-5;
/** Of the tolerance, while the end of filling is awaited. The solver's noise would otherwise pass for a backflow. */
const WHILE_FILLING = 0.03;
const MOST_STEPS = 1000;

interface ValveEvent {
  time: number;
  side: number;
  to: Phase;
}

/** Is called at each new state of a beat, with the left ventricle's phase up to it. */
export type Observer = (time: number, phase: Phase) => void;

/** It lives as long as the enclosing scratch. */
export class Cycle {
  private readonly state: HeartState;
  /** From the start of the present beat. */
  private time = 0;
  private readonly heart: Ventricles;
  private readonly refinement: number;
  private readonly base: HeartState;
  private readonly between: HeartState;
  private readonly miss: Vector;
  private readonly history: History;
  private step = Infinity;

  /** It keeps `start` at the newest time. `refinement` divides every step. */
  constructor(heart: Ventricles, start: HeartState, refinement: number) {
    this.heart = heart;
    this.refinement = refinement;
    this.state = start;
    this.base = heart.createState();
    this.between = heart.createState();
    this.miss = new Vector(start.body.length);
    this.history = new History(start.all.length, ORDER + 2);
    this.history.push(0, start.all);
  }

  /** False if no equilibrium was found at some time. */
  beat(observe: Observer): boolean {
    const { circulations } = this.heart;
    this.history.shift(-this.time);
    this.time = 0;
    for (const circulation of circulations) circulation.beginBeat();
    observe(0, circulations[LEFT].phase);
    for (let count = 0; this.time < PERIOD; count++) {
      if (count === MOST_STEPS * this.refinement) return false;
      const from = this.time;
      if (from < UPSTROKE && circulations[LEFT].phase !== "ejection") this.shorten(from < ONSET ? 0.5 : 1);
      if (this.step < SHORTEST_STEP / this.refinement) return false;
      if (!this.advance()) continue;
      const event = this.firstEvent(from);
      if (event) this.goBack(from, event.time);
      if (this.time > from) observe(this.time, circulations[LEFT].phase);
      if (!event) continue;
      circulations[event.side].enter(event.to, this.state.circulations[event.side].values);
      if (event.side === LEFT) this.shorten();
    }
    return true;
  }

  private shorten(share = 1): void {
    this.step = Math.min(this.step, (share * STEP_AT_VALVE) / this.refinement);
  }

  /** Tries one step, and sizes the next. */
  private advance(): boolean {
    const { heart, history, state, base, miss, refinement } = this;
    const left = PERIOD - this.time;
    const step = left <= this.step ? left : Math.min(this.step, left / 2);
    const time = step === left ? PERIOD : this.time + step;
    const [own, ...earlier] = lagrangeSlopes([time, ...history.times.slice(0, ORDER)], time);
    history.combine(
      earlier.map((slope) => -slope / own),
      base.all,
    );
    history.estimate(time, ORDER + 1, state.all);
    miss.setScaled(state.body);
    // The last state of a beat is the first of the next.
    const isEarly = this.time < UPSTROKE || time === PERIOD;
    const share = isEarly && heart.circulations[LEFT].phase === "filling" ? WHILE_FILLING : 1;
    const solved = heart.step(state, base, 1 / own, time, (share * TOLERANCE) / refinement ** 2);
    if (!solved) {
      this.step = step / 3;
      return false;
    }
    miss.addScaled(state.body, -1);
    const growth = (SURPRISE / heart.equilibrium.sizeOf(miss)) ** (1 / (ORDER + 1)) / refinement;
    this.step = Math.min(step * clamp(growth, 0.7, 1.5), LONGEST_STEP / refinement);
    history.push(time, state.all);
    this.time = time;
    return true;
  }

  /** The first valve to move within the last step, on the polynomial through the last steps. */
  private firstEvent(from: number): ValveEvent | undefined {
    const { history, time: end, between, base: rates } = this;
    const times = history.times.slice(0, ORDER + 1);
    const events = this.heart.circulations.flatMap((circulation, side) =>
      circulation.exits().flatMap(({ to, margin }) => {
        const marginAt = (time: number): number => {
          history.combine(lagrangeValues(times, time), between.all);
          history.combine(lagrangeSlopes(times, time), rates.all);
          return margin(between.circulations[side].values, rates.circulations[side].values);
        };
        const atEnd = marginAt(end);
        if (atEnd >= 0) return [];
        const atStart = marginAt(from);
        return [
          { side, to, time: atStart > 0 ? findRoot(marginAt, [from, atStart], [end, atEnd], 1e-9) : from },
        ];
      }),
    );
    return events.sort((a, b) => a.time - b.time)[0];
  }

  /** Ends the last step early. */
  private goBack(from: number, time: number): void {
    const { history, state } = this;
    history.estimate(time, ORDER + 1, state.all);
    history.pop();
    // Two times that nearly coincide would magnify the solver's error.
    if (time - from < 0.3 * (this.time - from)) history.pop();
    history.push(time, state.all);
    this.time = time;
  }
}
