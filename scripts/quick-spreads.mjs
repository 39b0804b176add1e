import { Visitor } from 'rolldown/utils';

/**
 * Node 20 gives every object made as `{ ...base, more }` a hidden class of its own, which slows all code that reads
 * it. A literal that names its prototype first means the same, and shares one.
 */
export const quickSpreads = {
  name: 'quick-spreads',
  renderChunk(code) {
    const offsets = [];
    const ObjectExpression = ({ properties: [first, second] }) => {
      if (first?.type === 'SpreadElement' && second) offsets.push(first.start);
    };
    new Visitor({ ObjectExpression }).visit(this.parse(code));
    const pieces = [0, ...offsets].map((start, index) => code.slice(start, offsets[index]));
    return pieces.join('__proto__: Object.prototype, ');
  },
};
