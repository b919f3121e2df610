# Guided installation, from a clone: powershell -ExecutionPolicy Bypass -File install.ps1
$ErrorActionPreference = 'Stop'
Set-Location $PSScriptRoot

function Assert-Program($Name, $Advice) {
  if (-not (Get-Command $Name -ErrorAction SilentlyContinue)) { throw "$Name is not installed. $Advice" }
}

function Assert-Done {
  if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
}

function Set-Password([scriptblock]$Command) {
  Write-Host 'Choose the password for the web app.'
  foreach ($attempt in 1..3) {
    & $Command
    if ($LASTEXITCODE -eq 0) { return }
  }
  exit 1
}

$way = Read-Host 'Run Keepsake with node or docker? [node]'
if ($way -eq 'docker') {
  Assert-Program docker 'Get it from docker.com.'
  docker compose build; Assert-Done
  Set-Password { docker compose run --rm keepsake password }
  docker compose up --detach; Assert-Done
  Write-Host 'Keepsake is at http://127.0.0.1:7717'
} elseif (-not $way -or $way -eq 'node') {
  Assert-Program node 'Get Node 20.19 or later from nodejs.org.'
  Assert-Program git 'Keepsake needs it for history and sync.'
  node scripts/ready.js; Assert-Done
  node bin/keepsake.js init; Assert-Done
  Set-Password { node bin/keepsake.js password }
  npm link --ignore-scripts | Out-Null
  if ($LASTEXITCODE -ne 0) { Write-Host "The command is not on your PATH. Run it as: node $PWD/bin/keepsake.js" }
  node bin/keepsake.js service install
  if ($LASTEXITCODE -ne 0) { Write-Host 'Start it with: npm start'; exit 1 }
  Write-Host "Sign in with your password, or once with: $(node bin/keepsake.js open --print)"
} else {
  throw 'Answer node or docker.'
}
