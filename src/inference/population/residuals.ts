import { Residuals } from "../../expression/response";
import type { LoadedModel } from "../../materials/predictor";
import { Vector } from "../../numerics/matrix";
import { medianShare, shareLarger } from "../../numerics/runs";
import type { Numbers } from "../../numerics/vectors";
import { Misfit } from "../fitting/misfit";
import { NODES, type ObservedNodes } from "./nodes";

/** One specimen's whitened residuals under one model. It lives as long as the enclosing scratch. */
export class NodeResiduals extends Residuals {
  /** The same errors, weighted as in a classical fit. */
  readonly misfit: Misfit;

  constructor(model: LoadedModel, nodes: ObservedNodes) {
    const misfit = new Misfit(model, nodes);
    super(misfit.response, misfit.measured, new Vector(nodes.own), new Vector(nodes.previous));
    this.misfit = misfit;
  }

  /** R², and the median over the curves of their squared error, as a share of their own squares and at most 1. */
  closeness(values: Numbers): { rSquared: number; relativeSquares: number } {
    const { rSquared } = this.misfit.overall(values);
    return { rSquared, relativeSquares: medianShare(this.response.values, this.misfit.targets, NODES) };
  }

  /** The share of the measured loads that are larger than the model's. */
  shareAbove(values: Numbers): number {
    // Near rest a load is mostly noise, so only the second half of each curve counts.
    return shareLarger(this.misfit.measured, this.response.evaluate(values), NODES, NODES / 2);
  }

  /** For each parameter, the change that would move the residuals by 1 in root mean square, were they linear. */
  reaches(values: number[]): number[] {
    const products = this.products(values).values;
    return values.map((_, i) => Math.sqrt(this.count / products[i * (values.length + 2)]));
  }
}
