import { z } from 'zod';
import { own } from '../base/json';
import { fail, messageOf, type Result, succeed } from '../base/result';

// How the editor talks to what holds its files. IPC and HTTP only carry these messages.

/** The schema of each request's argument, by the request's name. */
export type Requests = Readonly<Record<string, z.ZodType>>;

/** `Answers` has the type of each request's answer. A request that it leaves out has none. */
type Reply<Answers, Name> = Name extends keyof Answers ? Answers[Name] : unknown;

/** A handler refuses by throwing. */
export type Handlers<Of extends Requests, Answers> = {
  readonly [Name in keyof Of]: (
    argument: Readonly<z.output<Of[Name]>>,
  ) => Reply<Answers, Name> | Promise<Reply<Answers, Name>>;
};

export type Client<Of extends Requests, Answers> = <Name extends keyof Of & string>(
  name: Name,
  argument: z.input<Of[Name]>,
) => Promise<Result<Reply<Answers, Name>>>;

export type Transport = (message: unknown) => Promise<Result<unknown>>;

const envelope = z.object({ name: z.string(), argument: z.unknown() });

/** Checks each message before its handler sees it. Whatever goes wrong comes back as a value. */
export function createDispatcher<Of extends Requests, Answers>(
  requests: Of,
  handlers: Handlers<Of, Answers>,
): Transport {
  return async (message) => {
    const opened = envelope.safeParse(message);
    if (!opened.success) return fail('That is not a request.');
    const { name } = opened.data;
    const argument = own(requests, name)?.safeParse(opened.data.argument);
    if (!argument) return fail(`There is no request named “${name}”.`);
    if (!argument.success) return fail(`The request “${name}” is malformed: ${z.prettifyError(argument.error)}`);
    try {
      return succeed((await handlers[name as keyof Of](argument.data as z.output<Of[keyof Of]>)) ?? null);
    } catch (problem) {
      return fail(messageOf(problem));
    }
  };
}

export function createClient<Of extends Requests, Answers>(transport: Transport): Client<Of, Answers> {
  return <Name extends keyof Of & string>(name: Name, argument: unknown) =>
    transport({ name, argument }).catch((problem) => fail(messageOf(problem))) as Promise<Result<Reply<Answers, Name>>>;
}
