import type { AST } from '@eslint-community/regexpp';
import { attempt } from '../../core/errors.js';
import { parsePattern } from '../pattern.js';
import type { Budget } from '../shape/budget.js';

const ORDINARY_CHARACTERS = [
  ...'a1Az9Z0_-. /:@+!#$%&*=?,;~^|\\"\'`<>()[]{}\t\nébcdefghijklmnopqrstuvwxyBCDEFGHIJKLMNOPQRSTUVWXY2345678я中😀',
];
const VARIANTS = 16;

/**
 * Strings that follow a pattern's syntax, so most of them match it: anchors and lookaround are not enforced. `length`
 * is the length to aim for. The pattern itself is never run.
 */
export function* textsForPattern(pattern: string, length: number, budget: Budget): Generator<string> {
  budget.spend(pattern.length);
  const unicodeTree = attempt(() => parsePattern(pattern, true));
  const [tree, flags] = unicodeTree ? [unicodeTree, 'u'] : [attempt(() => parsePattern(pattern, false)), ''];
  if (!tree) return;
  for (let variant = 0; variant < VARIANTS; variant++) {
    const shortest = new Writer(variant, 0, flags, budget).write(tree);
    const missing = Math.max(length - shortest.length, variant % 4 === 3 ? variant : 0);
    yield missing > 0 ? new Writer(variant, missing, flags, budget).write(tree) : shortest;
  }
}

class Writer {
  private readonly groups = new Map<AST.Node, string>();
  private readonly members = new Map<AST.Node, string[]>();
  private choices = 0;

  /** `spare` is how many characters to add by repeating more than the pattern demands. */
  constructor(
    private readonly variant: number,
    private spare: number,
    private readonly flags: string,
    private readonly budget: Budget,
  ) {}

  write(node: AST.Node): string {
    this.budget.spend(0.1);
    switch (node.type) {
      case 'Pattern':
      case 'Group':
      case 'CapturingGroup': {
        const { elements = [] } = this.pick(node.alternatives) ?? {};
        const text = elements.map((element) => this.write(element)).join('');
        this.groups.set(node, text);
        return text;
      }
      case 'Quantifier':
        return this.repeat(node);
      case 'Character':
        return String.fromCodePoint(node.value);
      case 'CharacterClass':
      case 'CharacterSet':
        return this.pick(this.membersOf(node)) ?? '';
      case 'Backreference': {
        const text = this.groups.get([node.resolved].flat()[0] as AST.Node) ?? '';
        this.budget.spend(text.length);
        return text;
      }
      default:
        return '';
    }
  }

  private repeat({ element, min, max }: AST.Quantifier): string {
    let text = '';
    for (let count = 0; count < min; count++) text += this.write(element);
    for (let count = min; count < max && this.spare > 0; count++) {
      const spare = this.spare;
      this.spare = Math.max(0, max - count < spare ? spare - 1 : 0);
      const more = this.write(element);
      this.spare = spare - Math.max(more.length, 1);
      text += more;
    }
    return text;
  }

  /** Early variants keep to one option, and later ones mix them. */
  private pick<Option>(options: readonly Option[]): Option | undefined {
    const stride = this.variant < VARIANTS / 2 ? 0 : this.variant - VARIANTS / 2 + 1;
    return options[(this.variant + stride * this.choices++) % options.length];
  }

  private membersOf(node: AST.CharacterClass | AST.CharacterSet): string[] {
    const known = this.members.get(node);
    if (known) return known;
    this.budget.spend(10);
    const named = (node.type === 'CharacterClass' ? node.elements : []).flatMap((element) => {
      if (element.type === 'CharacterClassRange') return [element.min.value, element.max.value];
      return element.type === 'Character' ? [element.value] : [];
    });
    // One class matches one character, so it cannot backtrack.
    const matcher = new RegExp(node.raw, this.flags);
    const offered = named.map((code) => String.fromCodePoint(code)).concat(ORDINARY_CHARACTERS);
    const members = [...new Set(offered.filter((character) => matcher.test(character)))];
    this.members.set(node, members);
    return members;
  }
}
