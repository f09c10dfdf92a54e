import {execFileSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {after} from 'node:test';

export const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/**
 * Packs the package and unpacks it in a project outside the checkout, which is removed after the file's tests. Only
 * the declared dependencies and the `others` are in reach, and no registry is asked for them.
 */
export function installPackage(others = []) {
  const project = mkdtempSync(join(tmpdir(), 'a2ui-consumer-'));
  after(() => rmSync(project, {recursive: true}));
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', project];
  const tarball = join(project, execFileSync('npm', pack, {encoding: 'utf8'}).trim().split('\n').at(-1));
  const installed = join(project, 'node_modules/a2ui-surface');
  mkdirSync(installed, {recursive: true});
  execFileSync('tar', ['-xzf', tarball, '--strip-components=1'], {cwd: installed});
  for (const name of [...Object.keys(manifest.dependencies), ...others]) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), {recursive: true});
    symlinkSync(realpathSync(join('node_modules', name)), link);
  }
  return {project, installed, tarball};
}
